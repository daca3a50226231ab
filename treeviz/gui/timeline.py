"""A slider over the steps, with the cutoffs marked on it."""

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from treeviz.diagram.theme import Ink
from treeviz.gui.style import Appearance
from treeviz.workspace import Change, Workspace

_INSET = 12
_MARKS = 400  # more cutoffs than this merge
_ROOMY = 14  # pixels for each mark, below which they are drawn smaller


class Timeline(QWidget):
    dragged = Signal(int)

    def __init__(self, workspace: Workspace, appearance: Appearance):
        super().__init__()
        self._workspace = workspace
        self._appearance = appearance
        self._cutoffs: list[int] | None = None
        self.setAccessibleName("Timeline")
        self.setToolTip("Drag to any step. The marks are cutoffs.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(100, 36)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        workspace.subscribe(self._changed)

    def x_of(self, step: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * step / self._workspace.trace.steps

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position().x() - _INSET) / (self.width() - 2 * _INSET)
            self.dragged.emit(round(share * self._workspace.trace.steps))

    def paintEvent(self, event: QPaintEvent) -> None:
        trace, inks = self._workspace.trace, self._appearance
        if self._cutoffs is None:
            self._cutoffs = trace.cutoff_steps(trace.steps // _MARKS)
        x, y = self.x_of(self._workspace.step), self.height() / 2
        crowded = len(self._cutoffs) * _ROOMY > self.width()
        top, bottom = (y + 6, y + 11) if crowded else (y - 10, y + 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, end in ((Ink.SHADE, self.width() - _INSET), (Ink.ACCENT, x)):
                painter.setPen(QPen(inks[ink], 5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QLineF(_INSET, y, end, y))
            painter.setPen(QPen(inks[Ink.CUT], 1 if crowded else 2.5))
            painter.drawLines([QLineF(at, top, at, bottom) for at in {*map(self.x_of, self._cutoffs)}])
            painter.setPen(QPen(inks[Ink.ACCENT], 2.5))
            painter.setBrush(inks[Ink.PAPER])
            painter.drawEllipse(QPointF(x, y), 8, 8)

    def _changed(self, change: Change) -> None:
        if Change.DOCUMENT in change:
            self._cutoffs = None
        self.update()
