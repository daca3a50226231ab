"""The list of steps. Only the rows in view exist, so it holds millions."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from treeviz.diagram.theme import Ink
from treeviz.gui.player import Player
from treeviz.gui.style import Appearance, font
from treeviz.search.frame import Event
from treeviz.search.narration import narrate
from treeviz.workspace import Workspace

_CENTRED = Qt.AlignmentFlag.AlignVCenter.value


class StepsPanel(QAbstractScrollArea):
    def __init__(self, workspace: Workspace, player: Player, appearance: Appearance):
        super().__init__()
        self._workspace = workspace
        self._player = player
        self._appearance = appearance
        self.setAccessibleName("Steps")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        workspace.subscribe(lambda _: self._keep_up())

    @property
    def row(self) -> int:
        """The height of a step, which grows with the panel."""
        return 3 * max(12, min(self.width() // 27, 18))

    def showEvent(self, event: QShowEvent) -> None:
        self._keep_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_up()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        step = self.verticalScrollBar().value() + int(event.position().y()) // self.row
        if step <= self._workspace.trace.steps:
            self._player.go(step)

    def paintEvent(self, event: QPaintEvent) -> None:
        trace, inks, view = self._workspace.trace, self._appearance, self.viewport()
        first = self.verticalScrollBar().value()
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), inks[Ink.PANEL])
            painter.setFont(font(self.row // 3))
            split = painter.fontMetrics().horizontalAdvance(f"{trace.steps:,}") + 16
            text = QRect(split + 10, 0, view.width() - split - 14, self.row)
            for step in range(first, min(first + view.height() // self.row, trace.steps) + 1):
                frame, top = trace.frame(step), (step - first) * self.row
                if step == self._workspace.step:
                    painter.fillRect(0, top, view.width(), self.row, inks[Ink.HALO])
                    painter.fillRect(0, top, 4, self.row, inks[Ink.ACTIVE])
                painter.setPen(inks[Ink.MUTED])
                painter.drawText(
                    QRect(0, top, split, self.row), _CENTRED | Qt.AlignmentFlag.AlignRight.value, f"{step:,}"
                )
                cut = frame.event is Event.CUT
                words = ("Cutoff: " if cut else "") + narrate(trace, frame).what
                words = painter.fontMetrics().elidedText(
                    words, Qt.TextElideMode.ElideRight, 2 * text.width() - 60
                )
                painter.setPen(inks[Ink.CUT if cut else Ink.TEXT])
                painter.drawText(text.translated(0, top), _CENTRED | Qt.TextFlag.TextWordWrap.value, words)

    def _keep_up(self) -> None:
        if not self.isVisible():
            return
        bar, step, rows = (
            self.verticalScrollBar(),
            self._workspace.step,
            max(1, self.viewport().height() // self.row),
        )
        bar.setRange(0, max(0, self._workspace.trace.steps + 1 - rows))
        bar.setPageStep(rows)
        if not bar.value() <= step < bar.value() + rows:
            bar.setValue(step - rows // 3)
        self.viewport().update()
