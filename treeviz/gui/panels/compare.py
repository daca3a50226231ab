"""Charts of what pruning saves, and of the depth that it buys. A bar is a button that plays its search."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from treeviz.comparison.orders import LEFT_OUT, MOST_ORDERS, LeavesRead, by_order, has_minimax
from treeviz.comparison.reach import SEARCHES, Reach, by_reach
from treeviz.diagram.theme import Ink
from treeviz.document import Document
from treeviz.gui.document.controller import Controller
from treeviz.gui.panels.computed import ComputedPanel
from treeviz.gui.viewer.player import Player
from treeviz.gui.widgets.appearance import Appearance, font
from treeviz.gui.widgets.controls import column, label
from treeviz.search.options import Options
from treeviz.tree.values import count

_HINT = "Click a bar to play that search."


class Bar(QAbstractButton):
    def __init__(self, appearance: Appearance):
        super().__init__()
        self._appearance = appearance
        self.options: Options | None = None
        self.figure = ""
        self._share = 0.0
        self.current = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(26)
        self.setMaximumHeight(70)

    def show_row(self, row: LeavesRead | Reach, figure: str, share: float, current: bool) -> None:
        self.options, self.figure, self._share, self.current = row.options, figure, share, current
        self.setText(row.title)
        self.setAccessibleName(f"{row.title}: {figure}")
        self.setEnabled(row.options is not None)
        self.update()

    def set_shown(self, shown: bool, keep_room: bool) -> None:
        """A game's bars come in one by one, and must not push the others about."""
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(keep_room)
        self.setSizePolicy(policy)
        self.setVisible(shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, height = self._appearance, self.height()
        room = QRectF(12, height * 0.08, self.width() - 24, height * 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.current or self.hasFocus():
                painter.fillRect(self.rect(), inks[Ink.MAX if self.hasFocus() else Ink.HALO])
            if self.current:
                painter.fillRect(0, 0, 4, height, inks[Ink.ACTIVE])
            size, number = max(11, min(self.width() // 24, height // 3 + 1)), self.figure
            painter.setPen(inks[Ink.TEXT])
            painter.setFont(font(size, bold=True))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, number)
            left = int(room.width()) - painter.fontMetrics().horizontalAdvance(number) - 6
            painter.setFont(font(size))
            title = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideLeft, left)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
            painter.setPen(QPen(inks[Ink.ACCENT], 1.2))
            if self.isEnabled():  # the theoretical one stays hollow
                painter.setBrush(inks[Ink.ACCENT])
            bar = QRectF(room.left(), room.bottom() + 1, max(1, room.width() * self._share), height * 0.24)
            painter.drawRoundedRect(bar, 2, 2)


class ComparePanel(ComputedPanel[LeavesRead | Reach]):
    def __init__(self, controller: Controller, player: Player, appearance: Appearance):
        super().__init__(controller)
        self._player = player
        self._depths_of: tuple[object, list[Reach]] = None, []
        self.depth_bars = [Bar(appearance) for _ in SEARCHES]
        self.leaf_bars = [Bar(appearance) for _ in range(MOST_ORDERS)]
        self.depth_heading = label(role="heading")
        self.depth_heading.setContentsMargins(12, 10, 12, 4)
        leaf_heading = column(label("Leaves read", "heading"), margins=(12, 4))
        foot = column(self.message, margins=(12, 4))
        layout = column(
            self.depth_heading, *self.depth_bars, leaf_heading, *self.leaf_bars, foot, None, spacing=0
        )
        for bar in self.depth_bars + self.leaf_bars:
            bar.clicked.connect(partial(self._play, bar))
            layout.setStretchFactor(bar, 100)
        self.setLayout(layout)

    def depends_on(self, document: Document) -> Hashable:
        """Not on the algorithm or the order, so that the charts stay while their searches are played."""
        return document.source, document.options.convention, document.options.depth

    def compute(self, document: Document) -> Iterator[Sequence[LeavesRead | Reach]]:
        # A click on a bar of depth changes the document's depth, and must not change that chart.
        source, shown = self._depths_of
        clicked = source == document.source and any(row.options == document.options for row in shown)
        yield from ([row] for row in (shown if clicked else by_reach(document)))
        yield from ([row] for row in by_order(document))

    def show_rows(self, rows: list[LeavesRead | Reach], complete: bool) -> None:
        depths = [row for row in rows if isinstance(row, Reach)]
        leaves = [row for row in rows if isinstance(row, LeavesRead)]
        is_game = self.workspace.trace.game is not None
        for bars, shown in ((self.depth_bars, depths), (self.leaf_bars, leaves)):
            for number, bar in enumerate(bars):
                bar.set_shown(number < len(shown), keep_room=is_game)
        self.depth_heading.setText("Depth reached")
        self.depth_heading.setVisible(is_game or bool(depths))
        if leaves:  # which come after all the depths
            self._depths_of = self.workspace.document.source, depths
        self._show_depths(depths)
        most = max((row.leaves for row in leaves), default=1)
        for bar, row in zip(self.leaf_bars, leaves, strict=False):
            bar.show_row(row, f"{row.leaves:,}", row.leaves / most, self._is_open(row.options))
        if complete:
            self.say(_HINT if has_minimax(leaves) else f"{LEFT_OUT} {_HINT}")

    def _show_depths(self, rows: list[Reach]) -> None:
        end = max([self.workspace.trace.height, *((row.options.depth or 0) + 1 for row in rows)])
        plies = [end if row.options.depth is None else row.options.depth for row in rows]
        for bar, row, depth in zip(self.depth_bars, rows, plies, strict=False):
            self.depth_heading.setText(f"Depth reached on {count(row.budget, 'call')}")
            figure = "the end" if row.options.depth is None else count(depth, "ply", "plies")
            bar.show_row(row, figure, depth / max(1, *plies), self._is_open(row.options))
            bar.setToolTip(f"That takes {count(row.calls, 'call')}.")

    def _is_open(self, options: Options | None) -> bool:
        """The order makes no difference to a search that does not prune."""
        now = self.workspace.document.options
        return options is not None and now == (
            options if options.prunes else options._replace(order=now.order)
        )

    def _play(self, bar: Bar) -> None:
        options = bar.options
        assert options

        def play() -> None:
            self._player.go(0)
            self._player.toggle()

        self.controller.edit("Change of Search", lambda document: document._replace(options=options), play)
