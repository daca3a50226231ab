"""A slider over the steps, with the cutoffs marked on it."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from treeviz.diagram.theme import Ink
from treeviz.gui.widgets.appearance import Appearance
from treeviz.open_document import Change
from treeviz.search.trace import Trace
from treeviz.workspace import Workspace

_INSET = 12
_MOST_MARKS = 60  # more cutoffs than this are counted in as many bars


class Timeline(QWidget):
    dragged = Signal(int)

    def __init__(self, workspace: Workspace, appearance: Appearance):
        super().__init__()
        self._workspace = workspace
        self._appearance = appearance
        self._marks: list[tuple[int, float, float]] | None = None
        self.setAccessibleName("Timeline")
        self.setToolTip("Drag to any step. The marks are cutoffs; where they are many, a bar counts them.")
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
        self._marks = _marks(trace) if self._marks is None else self._marks
        x, y = self.x_of(self._workspace.step), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, end in ((Ink.SHADE, self.width() - _INSET), (Ink.ACCENT, x)):
                painter.setPen(QPen(inks[ink], 5, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QLineF(_INSET, y, end, y))
            painter.setPen(QPen(inks[Ink.CUT], 2.5, c=Qt.PenCapStyle.FlatCap))
            for step, top, bottom in self._marks:
                painter.drawLine(QLineF(self.x_of(step), y + top, self.x_of(step), y + bottom))
            painter.setPen(QPen(inks[Ink.ACCENT], 2.5))
            painter.setBrush(inks[Ink.PAPER])
            painter.drawEllipse(QPointF(x, y), 8, 8)

    def _changed(self, change: Change) -> None:
        if Change.DOCUMENT in change:
            self._marks = None
        self.update()


def _marks(trace: Trace) -> list[tuple[int, float, float]]:
    """Each mark's step, and its top and bottom from the middle of the track."""
    if trace.visit.cutoffs <= _MOST_MARKS:
        return [(trace.cutoff_step(number) or 0, -11, 11) for number in range(trace.visit.cutoffs)]
    ends = [trace.frame(trace.steps * bar // _MOST_MARKS) for bar in range(_MOST_MARKS + 1)]
    counts = {(start.step + end.step) // 2: end.cutoffs - start.cutoffs for start, end in pairwise(ends)}
    most = max(counts.values())
    return [(step, -5 - 10 * number / most, -4) for step, number in counts.items() if number]
