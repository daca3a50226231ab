"""What stands around the table: the plot, the results, and the steps of the narration."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from treeviz.gui.canvas import icons
from treeviz.gui.canvas.painter import MarkPainter
from treeviz.gui.matrix.session import Session
from treeviz.gui.viewer.narration import NarrationView
from treeviz.gui.widgets.actions import Actions, Command
from treeviz.gui.widgets.appearance import Appearance
from treeviz.gui.widgets.controls import label, row
from treeviz.matrix.plot import can_plot
from treeviz.search.narration import Narration
from treeviz.tree.values import count, show

_LARGEST = 1.8  # the plot's scale


class PlotView(QWidget):
    """Hidden unless a player has two choices."""

    def __init__(self, session: Session, appearance: Appearance):
        super().__init__()
        self._session = session
        self._appearance = appearance
        self.setAccessibleName("Plot of the payoff lines")
        self.setMinimumWidth(320)
        session.changed.connect(self._changed)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._session.solved and (plot := self._session.solved.plot):
            scale = min(_LARGEST, self.width() / plot.page.width, self.height() / plot.page.height)
            x, y = plot.page.centre
            with QPainter(self) as painter:
                painter.translate(self.width() / 2 - x * scale, self.height() / 2 - y * scale)
                painter.scale(scale, scale)
                MarkPainter(painter, self._appearance.theme, scale).draw(plot.marks())

    def _changed(self) -> None:
        self.setVisible(can_plot(self._session.matrix))
        self.update()


class StepBar(QFrame):
    """Walks through the narration, and shows the results. They double as the key to the table's signs."""

    def __init__(self, session: Session, actions: Actions, appearance: Appearance):
        super().__init__()
        self.setObjectName("playback")
        self._session = session
        self._actions = actions
        self._appearance = appearance
        self.narration = NarrationView(appearance)
        self.narration.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.counter, self.results = label(), label()
        self.results.setStyleSheet("font-size: 17px; font-weight: 600")
        self.results.setMinimumWidth(1)
        commands = self._commands()
        actions.add(commands)
        self.buttons = icons.transport_buttons(actions, commands)
        self.setLayout(row(*self.buttons.values(), 8, self.counter, 16, None, self.results, margins=(12, 4)))
        for signal in (session.changed, session.stepped, session.solving.changed):
            signal.connect(self._say)
        appearance.changed.connect(self._draw_icons)
        self._draw_icons()

    def _commands(self) -> dict[str, Command]:
        session = self._session

        def go(index: int) -> None:
            self.narration.setFocus()  # so that the arrow keys go on from here
            session.go(index)

        return {
            "first": Command("&First Step", lambda: go(0), ("Home",)),
            "previous": Command("&Previous Step", lambda: go(session.index - 1), ("Left", "Up", "PgUp")),
            "next": Command("&Next Step", lambda: go(session.index + 1), ("Right", "Down", "PgDown")),
            "last": Command("&Last Step", lambda: go(len(session.steps)), ("End",)),
        }

    def _draw_icons(self) -> None:
        for name in self.buttons:
            self._actions[name].setIcon(icons.transport(name, self._appearance))

    def _say(self) -> None:
        session, matrix = self._session, self._session.matrix
        results = [f"△ maximin {show(matrix.maximin)}", f"▽ minimax {show(matrix.minimax)}"]
        if saddles := len(matrix.saddles):
            results.append(f"{count(saddles, 'saddle point')}, ringed")
        if session.solved and session.step:
            results.append(f"value {show(session.solved.solution.value)}")
            self.narration.say(session.step.words)
        elif session.solving.current:
            self.narration.say(Narration("Solving the game…", "You can go on editing meanwhile."))
        else:
            self.narration.say(Narration("The game is not solved.", "Any change to it starts again."))
        self.counter.setText(f"Step {session.index + 1} of {len(session.steps)}" if session.solved else "")
        self.results.setText("      ".join(results))
