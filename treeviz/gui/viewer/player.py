"""Moves through the steps: by command, or by itself at a speed."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal

from treeviz.gui.widgets.actions import Choice, Command, choice
from treeviz.workspace import Change, Workspace

_LONGEST_TRANSITION = 380  # milliseconds
_SHORTEST_TRANSITION = 100


class Speed(NamedTuple):
    """`beat` is in milliseconds. Where `level` is set, a beat takes a whole subtree of that level."""

    beat: int
    level: int | None = None


SPEEDS = {
    "½×": Speed(2_800),
    "1×": Speed(1_400),
    "2×": Speed(700),
    "4×": Speed(350),
    "10×": Speed(140),
    "50×": Speed(28),
    "level 3\tA whole subtree a beat": Speed(350, 3),
    "level 2\tA whole subtree a beat": Speed(700, 2),
    "level 1\tA whole subtree a beat": Speed(1_400, 1),
}


class Player(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, settings: QSettings, parent: QObject):
        super().__init__(parent)
        self._workspace = workspace
        self._settings = settings
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        stored = str(settings.value("speed"))
        self._set_speed(stored if stored in SPEEDS else "1×")
        workspace.subscribe(lambda change: self.pause() if Change.OPENED in change else None)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def transition(self) -> int:
        """How many milliseconds the animation of a step may take."""
        duration = min(_LONGEST_TRANSITION, self._timer.interval() * 3 // 4) if self.playing else 300
        return duration if duration >= _SHORTEST_TRANSITION else 0

    def commands(self) -> dict[str, Command | Choice]:
        space = self._workspace

        def jump(
            text: str,
            target: Callable[[], int | None],
            possible: Callable[[], object],
            *keys: str,
            short: str = "",
        ) -> Command:
            return Command(text, lambda: self.go(target() or 0), keys, possible, short=short)

        def ahead() -> bool:
            return space.step < space.trace.steps

        return {
            "play": Command(lambda: "&Pause" if self.playing else "&Play", self.toggle, ("Space",)),
            "next": Command("&Next Step", self._next, ("Right", "Down", "PgDown"), ahead),
            "previous": jump(
                "P&revious Step", lambda: space.step - 1, lambda: space.step, "Left", "Up", "PgUp"
            ),
            "first": jump("&First Step", lambda: 0, lambda: space.step, "Home"),
            "last": jump("&Last Step", lambda: space.trace.steps, ahead, "End"),
            "step_over": jump(
                "Step &Over a Subtree",
                lambda: space.trace.step_over(space.step),
                ahead,
                "Shift+Right",
                short="Step over",
            ),
            "next_cutoff": jump(
                "Next &Cutoff",
                lambda: space.trace.next_cutoff(space.step),
                lambda: space.frame.cutoffs < space.trace.visit.cutoffs,
                "Ctrl+Right",
                short="Next cutoff",
            ),
            "previous_cutoff": jump(
                "Previous C&utoff",
                lambda: space.trace.previous_cutoff(space.step),
                lambda: space.trace.frame(max(0, space.step - 1)).cutoffs,
                "Ctrl+Left",
            ),
            "speed": choice(
                "&Speed", {name: name for name in SPEEDS}, lambda: self._speed, self._choose_speed
            ),
        }

    def go(self, step: int) -> None:
        """The user takes over."""
        self.pause()
        self._workspace.seek(step)

    def toggle(self) -> None:
        if self.playing:
            return self.pause()
        self._timer.start()
        self.changed.emit()
        if self._workspace.step == self._workspace.trace.steps:
            return self._workspace.seek(0)
        return self._beat()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.changed.emit()

    def _beat(self) -> None:
        space = self._workspace
        self._advance(SPEEDS[self._speed].level)
        if space.asking or space.step == space.trace.steps:
            self.pause()

    def _next(self) -> None:
        self.pause()
        self._advance()

    def _advance(self, level: int | None = None) -> None:
        space = self._workspace
        if space.asking:
            space.answer()
        else:
            space.seek(space.step + 1 if level is None else space.trace.after_subtree(space.step, level))

    def _choose_speed(self, name: str) -> None:
        self._settings.setValue("speed", name)
        self._set_speed(name)

    def _set_speed(self, name: str) -> None:
        self._speed = name
        self._timer.setInterval(SPEEDS[name].beat)
