"""Full screen for a lecture, and the commands that hide answers from the class."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from treeviz.diagram.style import Annotation
from treeviz.gui.document.controller import Controller
from treeviz.gui.editor.selection import Selection
from treeviz.gui.viewer.player import Player
from treeviz.gui.widgets.actions import Actions, Command

_ALLOWED = (
    "play next previous first last step_over next_cutoff previous_cutoff zoom_in zoom_out fit follow unfold "
    "present stop_presenting blank code hide_leaves ask keys close quit"
)
_HINT = "→ next  ·  B blank  ·  C code  ·  H hide leaves  ·  Q ask at cutoffs  ·  Esc leave"


class Presenter(QObject):
    """`changed` tells the window to show or hide its parts."""

    changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        controller: Controller,
        player: Player,
        actions: Actions,
        selection: Selection,
    ):
        super().__init__(window)
        self._window, self._controller, self._player = window, controller, player
        self._actions, self._selection = actions, selection
        self._workspace = controller.workspace
        self._before = window.windowState()
        self.presenting = self.with_code = False
        self.blank_screen = BlankScreen(window)
        selection.changed.connect(lambda: self._workspace.set_editing(selection.editing))

    def commands(self) -> dict[str, Command]:
        space = self._workspace

        return {
            "present": Command("P&resent", self._start, ("F5", "Shift+F5"), short="Present"),
            "stop_presenting": Command("Stop Presenting", self.stop, ("Esc",), lambda: self.presenting),
            "blank": Command("Blank the Screen", self._blank, ("B", "."), lambda: self.presenting),
            "code": Command("Show the Pseudocode", self._toggle_code, ("C",), lambda: self.presenting),
            "hide_leaves": Command(
                "&Hide Leaves until Read",
                lambda: self._controller.switch(Annotation.UNREAD),
                ("H",),
                lambda: not space.editing,
                lambda: not space.document.style.shows(Annotation.UNREAD),
            ),
            "ask": Command(
                "&Ask “Cut or Go On?”",
                lambda: space.set_asks(not space.asks),
                ("Q",),
                lambda: space.trace.root.window is not None and not space.editing,
                lambda: space.asks,
            ),
        }

    def stop(self) -> None:
        if self.presenting:
            self.presenting = False
            self.blank_screen.hide()
            self._actions.restrict(None)
            self.changed.emit()
            self._window.setWindowState(self._before)

    def _start(self) -> None:
        if self.presenting:  # a clicker's one button both starts and stops
            return self.stop()
        self._controller.finish_typing()
        self._selection.stop()
        self.presenting, self._before = True, self._window.windowState()
        self._actions.restrict(_ALLOWED.split())
        self.changed.emit()
        self._window.showFullScreen()
        return self._controller.banner.say(_HINT)

    def _blank(self) -> None:
        self._player.pause()
        self.blank_screen.cover()

    def _toggle_code(self) -> None:
        self.with_code = not self.with_code
        self.changed.emit()


class BlankScreen(QWidget):
    """Covers the window in black. Any key or click hides it, and does nothing else."""

    def __init__(self, window: QWidget):
        super().__init__(window)
        self._focused: QWidget | None = None
        self.setAccessibleName("Blank screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self._focused = self.window().focusWidget()
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self.hide()
            if self._focused:
                self._focused.setFocus()
        elif not isinstance(event, QKeyEvent):
            return super().event(event)
        event.accept()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
