"""The transport buttons, the timeline and the speed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from treeviz.gui.canvas import icons
from treeviz.gui.viewer.player import Player
from treeviz.gui.viewer.timeline import Timeline
from treeviz.gui.widgets.actions import Actions
from treeviz.gui.widgets.appearance import Appearance
from treeviz.gui.widgets.controls import button, label, row
from treeviz.workspace import Change, Workspace


class PlaybackBar(QFrame):
    def __init__(self, workspace: Workspace, player: Player, actions: Actions, appearance: Appearance):
        super().__init__()
        self.setObjectName("playback")
        self._workspace = workspace
        self._player = player
        self._actions = actions
        self._appearance = appearance
        self.buttons = icons.transport_buttons(actions, ("first", "previous", "play", "next", "last"))
        self.timeline = Timeline(workspace, appearance)
        self.timeline.dragged.connect(player.go)
        self.counter = label()
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        jumps = [button(actions[name]) for name in ("step_over", "next_cutoff")]
        speed = actions.chooser("speed", "How fast it plays", "Speed ", role="")
        self.setLayout(
            row(
                *self.buttons.values(),
                8,
                *jumps,
                self.timeline,
                self.counter,
                speed,
                margins=(12, 6),
                spacing=4,
            )
        )
        workspace.subscribe(self._count)
        player.changed.connect(self._draw_icons)
        appearance.changed.connect(self._draw_icons)
        self._count(Change.DOCUMENT)
        self._draw_icons()

    def _count(self, change: Change) -> None:
        last = f"{self._workspace.trace.steps:,}"
        if Change.DOCUMENT in change:  # room for the widest, so that the timeline keeps still
            widest = "0" * len(last)
            self.counter.setFixedWidth(
                self.fontMetrics().horizontalAdvance(f"Step {widest} of {widest}") + 12
            )
        self.counter.setText(f"Step {self._workspace.step:,} of {last}")

    def _draw_icons(self) -> None:
        for name in self.buttons:
            shown = "pause" if name == "play" and self._player.playing else name
            self._actions[name].setIcon(icons.transport(shown, self._appearance))
