"""A strip that explains the marks of the tree on show."""

from collections.abc import Iterator

from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from treeviz.diagram.figures import EDGE_PENS, FILLS, FORMS, HORIZON, State, strike
from treeviz.diagram.marks import Form, Line, Mark, Shape, Text
from treeviz.diagram.theme import Ink
from treeviz.gui.canvas.painter import MarkPainter
from treeviz.gui.widgets.appearance import Appearance, font
from treeviz.open_document import Change
from treeviz.tree.node import CHANCE, LEAF, MAX, MIN
from treeviz.workspace import Workspace

_SIZE = 12
_SAMPLE = 20  # the width of a mark
_GAP = 13


class Legend(QWidget):
    def __init__(self, workspace: Workspace, appearance: Appearance):
        super().__init__()
        self._workspace = workspace
        self._appearance = appearance
        self._hint = ""
        self.setAccessibleName("Legend")
        self.setFixedHeight(26)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        workspace.subscribe(lambda change: change & (Change.DOCUMENT | Change.VIEW) and self.update())

    def show_hint(self, hint: str) -> None:
        self._hint = hint
        self.update()

    def entries(self) -> Iterator[tuple[list[Mark], str]]:
        trace, scene = self._workspace.trace, self._workspace.scene()
        middle = _SAMPLE / 2
        ends = ((1, 0), (_SAMPLE - 1, 0))
        drawn = {figure.place.role for figure in scene.figures}
        for kind, name in {MAX: "MAX", MIN: "MIN", CHANCE: "chance", LEAF: "leaf"}.items():
            if kind is not CHANCE or kind in drawn:
                form = Form.ROUNDED if trace.game else FORMS[kind]
                yield [Shape(form, middle + 2, 0, 14, 13, FILLS[kind], Ink.TEXT)], name
        if trace.options.depth is not None:
            yield [Shape(HORIZON[0], middle + 2, 0, 14, 13, HORIZON[1], Ink.TEXT)], "estimate"
        edges = {State.ACTIVE: "searching", State.BEST: "best so far", State.MARKED: "best play"}
        for state, name in edges.items():
            yield [Line(ends, *EDGE_PENS[state])], name
        if trace.root.window:
            yield [Line(ends, *EDGE_PENS[State.SKIPPED]), *strike((-2, 0), ends[1])], "cut off"
        yield [Text("≤ ≥", middle, 0, _SIZE, Ink.TEXT, bold=True)], "bound"
        if not scene.whole:
            yield [Shape(Form.UP, middle, 0, 18, 11, Ink.SHADE, Ink.FAINT)], "folded"

    def paintEvent(self, event: QPaintEvent) -> None:
        entries = [([], self._hint)] if self._hint else list(self.entries())
        measure = QFontMetricsF(font(_SIZE)).horizontalAdvance
        widths = [_SAMPLE + 5 + measure(name) + _GAP for _, name in entries]
        scale = min(self.height() / 26, self.width() / sum(widths))
        with QPainter(self) as painter:
            painter.translate(0, self.height() / 2)
            painter.scale(scale, scale)
            marks = MarkPainter(painter, self._appearance.theme)
            for (sample, name), width in zip(entries, widths, strict=True):
                x, ink = (_SAMPLE + 5, Ink.MUTED) if sample else (4, Ink.ACCENT)
                marks.draw([*sample, Text(name, x, 0, _SIZE, ink, flush_left=True)])
                painter.translate(width, 0)
