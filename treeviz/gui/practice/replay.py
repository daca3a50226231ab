"""Plays the search on the practice page, so that the student's answers are still there afterwards."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent

from treeviz.diagram.diagram import Diagram
from treeviz.diagram.folding import Folding
from treeviz.gui.canvas.tool import Tool
from treeviz.gui.practice.mode import Desk, Key
from treeviz.gui.widgets.controls import column, holding, label, push, row
from treeviz.search.narration import narrate

_PACE = 2_500  # milliseconds to read a step
_FADE = 300
_FORWARD = (Key.Key_Right, Key.Key_Down, Key.Key_PageDown)
_BACKWARD = (Key.Key_Left, Key.Key_Up, Key.Key_PageUp)


class Replay(Tool):
    def __init__(self, desk: Desk, back: Callable[[], object], take_to_window: Callable[[int], object]):
        self.step = 0
        self._desk = desk
        self._diagram = Diagram(desk.trace, Folding(whole=True))
        self._where = label(role="heading")
        self._previous = push("P&revious", lambda: self._stop_at(self.step - 1))
        self._next = push("Ne&xt", lambda: self._stop_at(self.step + 1))
        self._play = push("&Play", self._toggle)
        returning = push("&Back to My Answers", back)
        returning.setToolTip("Esc")
        away = push("&Open in the Main View", lambda: take_to_window(self.step))
        away.setToolTip("Ends the practice, and shows this step beside the pseudocode")
        steps = row(self._previous, self._next)
        self.panel = holding(column(self._where, steps, self._play, 12, returning, away, None, spacing=8))
        self.timer = QTimer(self.panel, interval=_PACE)
        self.timer.timeout.connect(lambda: self._show(self.step + 1))

    def begin(self, step: int) -> None:
        """It waits at that step, which is the one to think about."""
        self._desk.canvas.use(self)
        self._desk.canvas.setFocus()
        self._stop_at(step)

    def wants(self, event: QKeyEvent) -> bool:
        return event.key() in (*_FORWARD, *_BACKWARD, Key.Key_Space, Key.Key_Home, Key.Key_End)

    def key(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Key.Key_Space:
            self._toggle()
        elif key in (Key.Key_Home, Key.Key_End):
            self._stop_at(0 if key == Key.Key_Home else self._desk.trace.steps)
        else:
            self._stop_at(self.step + (1 if key in _FORWARD else -1))

    def _toggle(self) -> None:
        if self.timer.isActive():
            self._stop_at(self.step)
        else:
            self.timer.start()
            self._show(self.step + 1)

    def _stop_at(self, step: int) -> None:
        self.timer.stop()
        self._show(step)

    def _show(self, step: int) -> None:
        trace = self._desk.trace
        onward, self.step = step == self.step + 1, max(0, min(step, trace.steps))
        scene = self._diagram.scene(self.step)
        if self.step == trace.steps:
            self.timer.stop()
        self._desk.canvas.show_scene(scene, _FADE if onward else 0, scene.motion)
        self._desk.narration.say(narrate(trace, trace.frame(self.step)))
        self._where.setText(f"The search: step {self.step} of {trace.steps}")
        self._play.setText("&Pause" if self.timer.isActive() else "&Play")
        self._previous.setEnabled(self.step > 0)
        for button in (self._next, self._play):
            button.setEnabled(self.step < trace.steps)
