"""The commands that change the tree at the selected node, or move the selection."""

from collections.abc import Callable

from treeviz.gui.editor.field import Field
from treeviz.gui.editor.properties import MOVE, NAME, PROBABILITY
from treeviz.gui.editor.selection import Selection
from treeviz.gui.editor.walking import next_in_row
from treeviz.gui.widgets.actions import Choice, Command
from treeviz.tree import edits
from treeviz.tree.build import with_first_player
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, Path, first_player
from treeviz.tree.payoffs import blank_leaf, with_turn_passed

_KINDS = {MAX: "MAX", MIN: "MIN", CHANCE: "Chance"}
_LISTED_PLAYERS = 4


def _with_new_leaf(tree: Node, path: Path) -> Node:
    return edits.insert(tree, path, edits.Branch(blank_leaf(tree)))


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
        not_first = when(lambda: at.path and at.path[-1] > 0)
        not_last = when(lambda: at.parent_node and at.path[-1] + 1 < len(at.parent_node.children))
        return {
            "add_child": Command("Add &Child", self._add_child, ("C", "Ins"), anywhere),
            "add_sibling": Command("Add &Sibling", self._add_sibling, ("S",), below_root),
            "delete": Command("&Delete", self._delete, ("Del", "Backspace"), below_root),
            "value": Command(
                lambda: "&Estimate…" if at.node.children else "&Value…",
                field.ask_for_value,
                ("V",),
                when(lambda: not (at.players and at.node.children)),
            ),
            "name": Command("&Name…", lambda: field.ask(NAME), ("N", "F2"), anywhere),
            "move": Command("Name the &Move…", lambda: field.ask(MOVE), ("M",), below_root),
            "probability": Command("Pro&bability…", lambda: field.ask(PROBABILITY), ("P",), by_chance),
            "kind": self._kind_choice(inner),
            "next_kind": Command("Ne&xt Kind", self._next_kind, ("K",), inner),
            "swap": Command(
                lambda: "Pass the Turn On from Here" if at.players else "S&wap MAX and MIN from Here",
                self._swap,
                ("W",),
                inner,
            ),
            "left": Command("Move &Left", lambda: self._slide(-1), ("Alt+Shift+Left",), not_first),
            "right": Command("Move &Right", lambda: self._slide(1), ("Alt+Shift+Right",), not_last),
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
        self._selection.apply("Add Child", lambda tree: _with_new_leaf(tree, path))

    def _add_sibling(self) -> None:
        *above, index = self._selection.path
        path = (*above, index + 1)
        self._selection.apply("Add Sibling", lambda tree: _with_new_leaf(tree, path), path)

    def _kinds(self) -> list[tuple[Kind, int | None]]:
        """What a node of this tree can be, as a kind and a player."""
        players = self._selection.players
        movers = [(MAX, player) for player in range(players)] if players else [(MAX, None), (MIN, None)]
        return [*movers, (CHANCE, None)]

    def _kind_choice(self, enabled: Callable[[], object]) -> Choice:
        """The first two entries are MAX and MIN, or players 1 and 2. K reaches those who have no entry."""
        at = self._selection

        def entry(mover: int | None) -> Command:
            def kind() -> tuple[Kind, int | None]:
                if mover is None:
                    return CHANCE, None
                return (MAX, mover) if mover > 1 or (at.editing and at.players) else ((MAX, MIN)[mover], None)

            def title() -> str:
                player = kind()[1]
                return _KINDS[kind()[0]] if player is None else f"Player {player + 1}"

            return Command(
                title,
                lambda: self._set_kind(*kind()),
                enabled=lambda: at.editing and kind() in self._kinds(),
                checked=lambda: at.editing and kind() == (at.node.kind, at.node.player),
            )

        return Choice("&Kind", [*map(entry, range(_LISTED_PLAYERS)), entry(None)], enabled)

    def _set_kind(self, kind: Kind, player: int | None) -> None:
        path = self._selection.path
        self._selection.apply("Change of Kind", lambda tree: edits.set_kind(tree, path, kind, player))

    def _next_kind(self) -> None:
        kinds, node = self._kinds(), self._selection.node
        self._set_kind(*kinds[(kinds.index((node.kind, node.player)) + 1) % len(kinds)])

    def _swap(self) -> None:
        path, players = self._selection.path, self._selection.players

        def swap(tree: Node) -> Node:
            node = tree.at(path)
            if players:
                return edits.replace(tree, path, with_turn_passed(node, 1, players))
            return edits.replace(tree, path, with_first_player(node, OPPONENT[first_player(node)]))

        self._selection.apply("Pass the Turn On" if players else "Swap MAX and MIN", swap)

    def _slide(self, direction: int) -> None:
        """The target is a gap between siblings, and gap i lies to the left of child i."""
        path = self._selection.path
        target = (*path[:-1], path[-1] + (2 if direction > 0 else -1))
        self._selection.apply(
            "Reorder", lambda tree: edits.move(tree, path, target), edits.landing(path, target)
        )

    def _across(self, direction: int) -> None:
        at = self._selection
        at.select(next_in_row(at.tree, at.path, direction) or at.path)
