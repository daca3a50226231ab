"""Trees in which each player has a payoff of their own: whose turn it is, and how such a tree is made."""

from collections.abc import Iterator
from typing import cast

from treeviz.runtime import room_for_a_tree
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.node import CHANCE, MAX, Node, leaf, rebuild
from treeviz.tree.progress import REPORT_EVERY, report
from treeviz.tree.values import Payoffs, Value, count, parse_value, spell

MOST_PLAYERS = 100


def check_players(players: int) -> int:
    if players < 2:
        raise TreevizError(f"payoffs are for 2 or more players, not {players}")
    if players > MOST_PLAYERS:
        raise LimitError(f"payoffs for {players:,} players are past the limit of {MOST_PLAYERS}")
    return players


def as_value(payoffs: Iterator[Value] | list[Value]) -> Value:
    """`Payoffs`, typed as what a leaf holds."""
    return cast(Value, Payoffs(payoffs))


def misfit(value: Value | Payoffs, players: int) -> str | None:
    """Why a leaf cannot have this value, if it cannot."""
    if not isinstance(value, Payoffs):
        return f"{spell(value)} is one number, but each leaf needs {players} payoffs, in brackets"
    if len(value) != players:
        return f"{spell(value)} has {count(len(value), 'payoff')}, but each leaf needs {players}"
    return None


def parse_payoffs(text: str) -> Value:
    """Read `(1, 2, 6)`, `1, 2, 6` or `1 2 6`."""
    inside = text.strip()
    if inside[:1] + inside[-1:] in ("()", "[]"):
        inside = inside[1:-1]
    words = inside.split(",") if "," in inside else inside.split()
    if not words or not all(map(str.strip, words)):
        raise TreevizError("a payoff is missing; write them like 1, 2, 6")
    return as_value(map(parse_value, words))


def turn_after(node: Node, turn: int, players: int) -> int:
    """Who moves next below `node`, which was reached on the given `turn`."""
    return turn if node.kind is CHANCE else (node.mover + 1) % players


def in_turn(root: Node, players: int, first: int = 0) -> Node:
    """The tree with a player at each node that has none and is not chance: the next after the one above."""
    made: dict[tuple[Node, int], Node] = {}

    def make(node: Node, turn: int) -> Node:
        if node.children and (node, turn) not in made:
            own = node if node.kind is CHANCE else node.replace(kind=MAX, player=_player(node, turn))
            below = turn_after(own, turn, players)
            made[node, turn] = own.replace(children=tuple([make(child, below) for child in node.children]))
            if len(made) % REPORT_EVERY == 0:
                report("Reading")
        return made[node, turn] if node.children else node

    with room_for_a_tree():
        return make(root, first)


def _player(node: Node, turn: int) -> int:
    return turn if node.player is None else node.player


def last_level_as_payoffs(root: Node, players: int) -> Node:
    """Each node above leaves becomes a leaf, with their values as its payoffs."""

    def remake(node: Node, children: tuple[Node, ...]) -> Node:
        if node.height == 1:
            return leaf(as_value([child.value for child in children]), node.label)
        return node.replace(children=children) if children else node

    return in_turn(rebuild(root, remake), players)
