"""The keys on the canvas while editing."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from treeviz.document import Document
from treeviz.gui.editor.field import ARROWS, ONWARD, Field, is_arrow
from treeviz.gui.editor.selection import Selection
from treeviz.gui.editor.walking import next_leaf
from treeviz.gui.widgets.actions import Actions
from treeviz.tree.node import Path

_ADDING = ("add_child", "add_sibling")
_ON_A_LEAF = (*_ADDING, "name", "move", "probability", "value")  # any other letter begins the leaf's name


class _Letter(NamedTuple):
    """A letter that ran a command on a leaf. If = follows, it was the leaf's name after all."""

    text: str
    command: str
    path: Path
    before: Document


class EditKeys:
    def __init__(self, selection: Selection, field: Field, actions: Actions):
        self._selection = selection
        self._field = field
        self._actions = actions
        self._letter: _Letter | None = None
        field.passed_on.connect(self.press)

    def wants(self, event: QKeyEvent) -> bool:
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        text = event.text()
        return (
            event.key() in (*ONWARD, Qt.Key.Key_Backtab, Qt.Key.Key_Escape)
            or is_arrow(event)
            or (len(text) == 1 and text in "0123456789-−+.i∞(=")
            or (text.isalpha() and not self._selection.node.children)
        )

    def press(self, event: QKeyEvent) -> None:
        at, key, text = self._selection, event.key(), event.text()
        tree, path = at.workspace.trace.tree, at.path
        letter, self._letter = self._letter, None
        if key == Qt.Key.Key_Escape:
            at.stop()
        elif key in ARROWS:
            self._after_edits(self._actions[ARROWS[key]].trigger)
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            back = key == Qt.Key.Key_Backtab or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            around = (len(tree.children),) * tree.height if back else (0,) * tree.height
            at.select(next_leaf(tree, path, -1 if back else 1) or around)
        elif text == "=":
            self._after_edits(lambda: self._equals(letter))
        elif command := self._command_for(text):
            self._letter = _Letter(text, command, path, at.workspace.document)
            self._actions[command].trigger()
        else:
            if at.node.children:
                at.select(next_leaf(tree, path, 1) or path)
            self._field.ask_for_value("" if key in ONWARD else text)

    def _command_for(self, text: str) -> str | None:
        enabled = (name for name in _ON_A_LEAF if self._actions[name].isEnabled())
        return next(
            (name for name in enabled if self._actions[name].shortcut().toString() == text.upper()), None
        )

    def _equals(self, letter: _Letter | None) -> None:
        """Go on with a leaf typed as `c=2`, and take back what the letter did."""
        at, space = self._selection, self._selection.workspace

        def ask(path: Path, name: str) -> None:
            at.select(path)
            self._field.ask_for_value(f"{name}=")

        if letter and letter.command in _ADDING and space.past and space.past[-1].document is letter.before:
            at.controller.undo()
            self._after_edits(lambda: ask(letter.path, letter.text))
        elif letter and letter.path == at.path and letter.before is space.document:
            ask(letter.path, letter.text)
        elif not at.node.children:
            ask(at.path, "")

    def _after_edits(self, then: Callable[[], object]) -> None:
        """What was typed last may still be on its way into the tree."""

        def go_on() -> None:
            if self._selection.editing:
                self._actions.refresh_enabled()
                then()

        self._selection.controller.searching.when_idle(go_on)
