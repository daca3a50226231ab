"""The commands that change the tree at the selected node, or move the selection."""

from collections.abc import Callable

from treeviz.gui.editor.field import MOVE, NAME, PROBABILITY, Field
from treeviz.gui.editor.selection import Selection
from treeviz.gui.widgets.actions import Choice, Command, choice
from treeviz.tree import edits
from treeviz.tree.build import with_first_player
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, first_player, leaf

_KINDS = {MAX: "MAX", MIN: "MIN", CHANCE: "Chance"}
_BLANK = edits.Branch(leaf(0))


class Structure:
    def __init__(self, selection: Selection, field: Field):
        self._selection = selection
        self._field = field

    def commands(self) -> dict[str, Command | Choice]:
        at, field = self._selection, self._field

        def when(condition: Callable[[], object] = lambda: True) -> Callable[[], object]:
            return lambda: at.ready and condition()

        anywhere, below_root, inner = when(), when(lambda: at.path), when(lambda: at.node.children)
        by_chance = when(lambda: at.parent_node and at.parent_node.kind is CHANCE)
        not_last = when(lambda: at.parent_node and at.path[-1] + 1 < len(at.parent_node.children))
        return {
            "add_child": Command("Add &Child", self._add_child, ("C", "Ins"), anywhere),
            "add_sibling": Command("Add &Sibling", self._add_sibling, ("S",), below_root),
            "delete": Command("&Delete", self._delete, ("Del", "Backspace"), below_root),
            "value": Command(
                lambda: "&Estimate…" if at.node.children else "&Value…", field.ask_for_value, ("V",), anywhere
            ),
            "name": Command("&Name…", lambda: field.ask(NAME), ("N", "F2"), anywhere),
            "move": Command("Name the &Move…", lambda: field.ask(MOVE), ("M",), below_root),
            "probability": Command("Pro&bability…", lambda: field.ask(PROBABILITY), ("P",), by_chance),
            "kind": choice("&Kind", _KINDS, lambda: at.node.kind, self._set_kind, inner),
            "next_kind": Command("Ne&xt Kind", self._next_kind, ("K",), inner),
            "swap": Command("S&wap MAX and MIN from Here", self._swap, ("W",), inner),
            "left": Command(
                "Move &Left", lambda: self._slide(-1), ("Alt+Shift+Left",), when(lambda: any(at.path[-1:]))
            ),
            "right": Command("Move &Right", lambda: self._slide(2), ("Alt+Shift+Right",), not_last),
            "select_parent": Command("&Parent", lambda: at.select(at.path[:-1]), ("Alt+Up",), anywhere),
            "select_child": Command(
                "First &Child", lambda: at.select((*at.path, 0)), ("Alt+Down",), anywhere
            ),
            "select_left": Command("To the &Left", lambda: self._across(-1), ("Alt+Left",), anywhere),
            "select_right": Command("To the &Right", lambda: self._across(1), ("Alt+Right",), anywhere),
        }

    def _delete(self) -> None:
        path = self._selection.path
        self._selection.apply("Delete", lambda tree: edits.remove(tree, path))

    def _add_child(self) -> None:
        path = (*self._selection.path, len(self._selection.node.children))
        self._selection.apply("Add Child", lambda tree: edits.insert(tree, path, _BLANK))

    def _add_sibling(self) -> None:
        *above, index = self._selection.path
        path = (*above, index + 1)
        self._selection.apply("Add Sibling", lambda tree: edits.insert(tree, path, _BLANK), path)

    def _set_kind(self, kind: Kind) -> None:
        path = self._selection.path
        self._selection.apply("Change of Kind", lambda tree: edits.set_kind(tree, path, kind))

    def _next_kind(self) -> None:
        kinds = list(_KINDS)
        self._set_kind(kinds[(kinds.index(self._selection.node.kind) + 1) % len(kinds)])

    def _swap(self) -> None:
        path = self._selection.path

        def swap(tree: Node) -> Node:
            node = tree.at(path)
            return edits.replace(tree, path, with_first_player(node, OPPONENT[first_player(node)]))

        self._selection.apply("Swap MAX and MIN", swap)

    def _slide(self, by: int) -> None:
        path = self._selection.path
        target = (*path[:-1], path[-1] + by)
        self._selection.apply(
            "Reorder", lambda tree: edits.move(tree, path, target), edits.landing(path, target)
        )

    def _across(self, direction: int) -> None:
        """Select the neighbouring sibling or, past the last of them, a cousin."""
        at = self._selection
        for level in reversed(range(len(at.path))):
            index = at.path[level] + direction
            if 0 <= index < len(at.tree.at(at.path[:level]).children):
                inner = (0 if direction > 0 else at.tree.size,) * (len(at.path) - level - 1)
                return at.select((*at.path[:level], index, *inner))
        return None
