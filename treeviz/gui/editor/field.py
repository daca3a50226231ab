"""Typing in place: a value, a name, a move or a probability."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from treeviz.diagram.lookup import figure_of
from treeviz.gui.editor.selection import Selection
from treeviz.gui.editor.walking import next_in_rows, next_leaf
from treeviz.gui.widgets.actions import Keys
from treeviz.gui.widgets.appearance import font
from treeviz.open_document import Change
from treeviz.search.names import with_name
from treeviz.tree import bulk, edits
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import Blank, Node, Path, payoffs_in
from treeviz.tree.payoffs import check_fit, parse_payoffs
from treeviz.tree.values import Value, parse_value, spell

ONWARD = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS: dict[int, str] = {
    Qt.Key.Key_Up: "select_parent",
    Qt.Key.Key_Down: "select_child",
    Qt.Key.Key_Left: "select_left",
    Qt.Key.Key_Right: "select_right",
}


class Property(NamedTuple):
    """Something of a node that can be typed. Its field appears `rise` above the node's middle."""

    name: str
    text: Callable[[Node, Path], str | None]
    parse: Callable[[str], Any]
    change: Callable[[Node, Path, Any], Node]
    rise: int = 0


def _number(text: str) -> Value:
    if not text:
        raise TreevizError("type a number, or press Esc")
    if re.fullmatch(r"\(.*,.*|.*(?:, |,.*,).*", text):
        raise TreevizError("one number goes here; for several, use Node › Payoffs for Each Player")
    if len(text) == 1 and text.isalpha():
        raise TreevizError(
            f"“{text}” is not a number; for an unknown, type {text}=0 and choose Search › Vary a Leaf"
        )
    return parse_value(text[:-1]) * Fraction(1, 100) if text.endswith("%") else parse_value(text)


def _estimate(tree: Node, path: Path) -> str | None:
    estimate = tree.at(path).estimate
    return None if estimate is None else spell(estimate)


def _probability(tree: Node, path: Path) -> str:
    return spell(tree.at(path[:-1]).probability(path[-1]))


VALUE = Property("Value", lambda tree, path: spell(tree.at(path).value), _number, edits.set_value)
PAYOFFS = VALUE._replace(
    name="Payoffs", text=lambda tree, path: spell(tree.at(path).value)[1:-1], parse=parse_payoffs
)
ESTIMATE = Property("Estimate", _estimate, lambda text: _number(text) if text else None, edits.set_value)
NAME = Property("Name", lambda tree, path: tree.at(path).label, lambda text: text or None, with_name)
MOVE = Property(
    "Move",
    lambda tree, path: tree.at(path[:-1]).move(path[-1]),
    lambda text: text or None,
    edits.set_move,
    42,
)
PROBABILITY = Property("Probability", _probability, _number, edits.set_probability, 42)


def _value_of(leaf: Node) -> Property:
    return PAYOFFS if payoffs_in(leaf) else VALUE


def _named_value(tree: Node, path: Path, typed: tuple[str | None, Value]) -> Node:
    return with_name(edits.set_value(tree, path, typed[1]), path, typed[0] or tree.at(path).label)


def _with_a_name(value: Property) -> Property:
    """For a leaf that is typed as `m=2`. With `=2` it keeps its name."""

    def parse(text: str) -> tuple[str | None, Value]:
        name, _, number = text.rpartition("=")
        return name.strip() or None, value.parse(number.strip())

    return value._replace(name=f"Name and {value.name}", parse=parse, change=_named_value)


def is_arrow(event: QKeyEvent) -> bool:
    """Without a modifier. macOS counts the arrows as part of the keypad."""
    return event.key() in ARROWS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier


class Field(QLineEdit):
    passed_on = Signal(QKeyEvent)  # a key that closed the field, and is meant for the canvas

    def __init__(self, selection: Selection):
        super().__init__(selection.canvas)
        self._selection = selection
        self._open: tuple[Property, Path, str] | None = None
        self._asked_of = selection.tree
        self._reached_by_tab = False
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setObjectName("field")
        self.hide()
        self.textChanged.connect(self._place)
        selection.canvas.moved.connect(self._place)
        selection.changed.connect(self._selection_changed)
        selection.workspace.subscribe(self._stepped)

    def ask(self, wanted: Property, typed: str = "") -> None:
        """Open the field on a property of the selected node. `typed` is a key that was already pressed."""
        path = self._selection.path
        blank = wanted in (VALUE, PAYOFFS) and isinstance(self._selection.node, Blank)
        text = "" if blank else wanted.text(self._selection.tree, path) or ""
        self._open, self._asked_of = (wanted, path, text), self._selection.tree
        self._reached_by_tab = False
        self.setPlaceholderText(wanted.name.lower())
        self.setAccessibleName(wanted.name)
        self.setText(typed or text)
        if not typed:
            self.selectAll()
        self._place()
        self.show()
        self.setFocus()

    def ask_for_value(self, typed: str = "") -> None:
        node = self._selection.node
        self.ask(ESTIMATE if node.children else _value_of(node), typed)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not self._open:
            return super().event(event)
        key, pressed = event.key(), event.type() == QEvent.Type.KeyPress
        if key in (*ONWARD, Qt.Key.Key_Backtab, Qt.Key.Key_Escape):
            event.accept()
            if pressed and key == Qt.Key.Key_Escape:
                self._close()
            elif pressed:
                self._go_on(event)
            return True
        if self._is_for_the_canvas(event):
            event.accept()
            if pressed and self._commit():
                self.passed_on.emit(event)
            return True
        if event.type() == QEvent.Type.ShortcutOverride:
            untouched = self.text() == self._open[2]
            if event.matches(Keys.Save) or (
                untouched and (event.matches(Keys.Undo) or event.matches(Keys.Redo))
            ):
                self._commit()  # the window's shortcut then runs
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason and self._open and not self._commit():
            self._close()

    def _is_for_the_canvas(self, event: QKeyEvent) -> bool:
        """Left and Right move the cursor once something is typed. A leading = ends a name such as `m=`."""
        assert self._open
        _, path, before = self._open
        untouched = self.text() == before == self.selectedText()
        if is_arrow(event):
            return untouched or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        on_a_leaf = not self._asked_of.at(path).children
        return event.text() == "=" and untouched and on_a_leaf and not self._reached_by_tab

    def _go_on(self, event: QKeyEvent) -> None:
        assert self._open
        wanted, path, _ = self._open
        tree = self._selection.workspace.trace.tree
        back = event.key() == Qt.Key.Key_Backtab or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not self._commit():
            return
        if wanted in (VALUE, PAYOFFS):
            following = next_leaf(tree, path, -1 if back else 1)
        elif wanted is NAME and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            following = next_in_rows(tree, path, -1 if back else 1)
        else:
            return
        if following is not None:
            self._selection.select(following)
            self.ask(wanted)
            self._reached_by_tab = True

    def _commit(self) -> bool:
        assert self._open
        wanted, path, before = self._open
        controller, text, seen = self._selection.controller, self.text(), self._asked_of
        if text == before:
            self._close()
            return True
        node = seen.at(path)
        if wanted in (VALUE, PAYOFFS, NAME) and not node.children and "=" in text:
            wanted = _with_a_name(_value_of(node))
        try:
            parsed = wanted.parse(text.strip())
            if wanted is PAYOFFS:
                check_fit(parsed, seen)
        except TreevizError as error:
            controller.report(error)
            self.selectAll()
            return False
        self._close()

        def change(tree: Node) -> Node:
            # In a huge tree, an earlier edit may still have been under way when this one was typed.
            # A name just typed makes new copies of inner nodes, so those are known by their size.
            now = tree.at(bulk.nearest(tree, path))
            if tree.size != seen.size or (now.size != node.size if node.children else now is not node):
                raise TreevizError("the tree changed while that was typed; type it again")
            return wanted.change(tree, path, parsed)

        self._selection.apply(f"Set {wanted.name}", change)
        return True

    def _stepped(self, change: Change) -> None:
        if change == Change.STEP and self._open and self.text() != self._open[2]:
            QTimer.singleShot(0, self, self._selection.canvas.setFocus)  # losing the focus commits the text

    def _close(self) -> None:
        self._open = None
        if self.hasFocus():
            self._selection.canvas.setFocus()
        self.hide()

    def _selection_changed(self) -> None:
        if self._open and not (self._selection.editing and self._selection.path == self._open[1]):
            self._close()

    def _place(self) -> None:
        canvas = self._selection.canvas
        if not self._open or not (figure := figure_of(canvas.scene, self._open[1])):
            return
        view, body = canvas.view, figure.body
        self.setFont(font(max(14, min(round(18 * view.scale), 28)), bold=True))
        width = self.fontMetrics().horizontalAdvance(self.text() or self.placeholderText()) + 26
        width, height = max(width, round(body.width * view.scale)), self.fontMetrics().height() + 12
        height = max(height, round(body.height * view.scale)) if self._open[0] in (VALUE, PAYOFFS) else height
        x, y = view.to_screen(body.x, body.y - self._open[0].rise)
        self.setGeometry(
            max(0, min(round(x - width / 2), canvas.width() - width)), round(y - height / 2), width, height
        )
