"""What the ways of practising share: a tool for the canvas, a panel beside it, and a cursor."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from treeviz.diagram.blank import blank
from treeviz.diagram.folding import Folding
from treeviz.diagram.lookup import figure_of
from treeviz.diagram.marks import Mark
from treeviz.diagram.scene import Figure
from treeviz.gui.canvas.canvas import Canvas
from treeviz.gui.canvas.tool import Tool
from treeviz.gui.viewer.explorer import outline
from treeviz.gui.viewer.narration import NarrationView
from treeviz.gui.widgets.controls import column, holding, label, push
from treeviz.practice.rules import Misconception
from treeviz.search.narration import Narration
from treeviz.search.trace import Trace
from treeviz.tree.node import Path

Key = Qt.Key
ENTER = (Key.Key_Return, Key.Key_Enter)
ARROWS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)


class PracticeContext(NamedTuple):
    """The parts of the page that every mode uses. `replay` plays the search from a step."""

    trace: Trace
    canvas: Canvas
    narration: NarrationView
    replay: Callable[[int], object]


class Mode(Tool):
    """One way of practising. It keeps its answers while another mode has the canvas."""

    panel: QWidget

    def __init__(self, context: PracticeContext):
        self.context = context
        self.sheet = blank(context.trace, Folding(whole=True))
        self.cursor: Path = ()
        self.words = Narration("", "")
        self._step = 0
        self.cause = label(role="error", wrap=True)
        self.lesson = label(wrap=True)
        self.play = push("&Play the Search from There", lambda: context.replay(self._step))

    def lay_out(self, *parts: QWidget | QLayout) -> None:
        self.panel = holding(column(*parts, self.play, self.cause, self.lesson, None, spacing=8))

    def resume(self) -> None:
        self.context.canvas.use(self)
        self.context.narration.say(self.words)
        self.show()

    def show(self) -> None:
        """Draw the sheet as it now is, and take the keyboard focus."""
        raise NotImplementedError

    def is_under_way(self) -> bool:
        """Whether leaving would lose answers."""
        raise NotImplementedError

    def say(self, what: str, why: str, step: int = 0, causes: tuple[Misconception, ...] = ()) -> None:
        """Narrate. After a wrong answer, `step` is where the replay would start."""
        self.words, self._step = Narration(what, why), step
        self.context.narration.say(self.words)
        self.play.setEnabled(bool(step))
        names = ", or ".join(cause.name for cause in causes)
        self.cause.setText(f"A likely cause: {names}." if causes else "")
        self.lesson.setText(causes[0].lesson if causes else "")

    def figure(self, path: Path) -> Figure:
        figure = figure_of(self.sheet, path)
        assert figure
        return figure

    def marks(self) -> Iterator[Mark]:
        yield outline(self.figure(self.cursor).body)

    def move(self, key: int) -> None:
        """Move the cursor: up and down the edges, or along a row."""
        here = self.cursor
        row = [figure.path for figure in self.sheet.figures if len(figure.path) == len(here)]
        if key == Key.Key_Up:
            self.cursor = here[:-1]
        elif key == Key.Key_Down:
            self.cursor = (*here, 0) if self.context.trace.tree.at(here).children else here
        else:
            self.cursor = row[
                max(0, min(row.index(here) + (1 if key == Key.Key_Right else -1), len(row) - 1))
            ]
        self.context.canvas.reveal(self.figure(self.cursor).body.box.centre)


def typed(event: QKeyEvent) -> str:
    """The character of a key that is no shortcut. On Windows, AltGr comes as Ctrl and Alt together."""
    held = event.modifiers()
    shortcut = bool(held & Qt.KeyboardModifier.ControlModifier) != bool(
        held & Qt.KeyboardModifier.AltModifier
    )
    return event.text() if event.text().isprintable() and not shortcut else ""
