"""A chart of the leaves that each ordering reads. A bar is a button that plays its search."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from treeviz.comparison import MOST_EFFORTS, Effort, by_order
from treeviz.diagram.theme import Ink
from treeviz.document import Document
from treeviz.gui.document.controller import Controller
from treeviz.gui.panels.computed import ComputedPanel
from treeviz.gui.viewer.player import Player
from treeviz.gui.widgets.appearance import Appearance, font
from treeviz.gui.widgets.controls import column, label


class Bar(QAbstractButton):
    def __init__(self, appearance: Appearance):
        super().__init__()
        self._appearance = appearance
        self.effort = Effort("", 0, None)
        self._share = 0.0
        self.current = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(30)
        self.setMaximumHeight(70)

    def show_effort(self, effort: Effort, most: int, current: bool) -> None:
        self.effort, self._share, self.current = effort, effort.leaves / most, current
        self.setText(effort.title)
        self.setAccessibleName(f"{effort.title}: {effort.leaves:,} leaves")
        self.setEnabled(effort.options is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, height = self._appearance, self.height()
        room = QRectF(12, height * 0.08, self.width() - 24, height * 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.current or self.hasFocus():
                painter.fillRect(self.rect(), inks[Ink.MAX if self.hasFocus() else Ink.HALO])
            if self.current:
                painter.fillRect(0, 0, 4, height, inks[Ink.ACTIVE])
            size, number = max(11, min(self.width() // 24, height // 3 + 1)), f"{self.effort.leaves:,}"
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


class ComparePanel(ComputedPanel[Effort]):
    def __init__(self, controller: Controller, player: Player, appearance: Appearance):
        super().__init__(controller)
        self._player = player
        self.bars = [Bar(appearance) for _ in range(MOST_EFFORTS)]
        for bar in self.bars:
            bar.clicked.connect(partial(self._play, bar))
        heading, foot = (
            column(each, margins=(12, 6)) for each in (label("Leaves read", "heading"), self.message)
        )
        layout = column(heading, *self.bars, foot, None, spacing=0)
        for bar in self.bars:
            layout.setStretchFactor(bar, 100)
        self.setLayout(layout)

    def depends_on(self, document: Document) -> Hashable:
        return document.source, document.options.convention, document.options.depth

    def compute(self, document: Document) -> list[Effort]:
        return by_order(document)

    def show_rows(self, rows: list[Effort]) -> None:
        options = self.workspace.document.options
        for number, bar in enumerate(self.bars):
            bar.setVisible(number < len(rows))
        for bar, effort in zip(self.bars, rows, strict=False):
            its = effort.options
            current = its is not None and its.algorithm is options.algorithm
            bar.show_effort(effort, rows[0].leaves, current and (its == options or not options.prunes))
        self.say("Click a bar to play that search.")

    def _play(self, bar: Bar) -> None:
        assert bar.effort.options
        changes = {"algorithm": bar.effort.options.algorithm, "order": bar.effort.options.order}

        def play() -> None:
            self._player.go(0)
            self._player.toggle()

        self.controller.edit("Change of Search", lambda document: document.with_options(changes), play)
