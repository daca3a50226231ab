"""From a game's rules to its tree."""

from collections.abc import Callable, Hashable
from typing import Any

from treeviz.games.game import Game, Setup
from treeviz.games.tictactoe import TicTacToe
from treeviz.tree.errors import TreevizError
from treeviz.tree.limits import room_for_a_tree
from treeviz.tree.node import LEAF, Node

GAMES: dict[str, Callable[[Setup], Game[Any]]] = {"tictactoe": TicTacToe}


def load(setup: Setup) -> Game[Any]:
    name = setup.game.lower().replace("-", "")
    if name not in GAMES:
        raise TreevizError(f"there is no game “{setup.game}”; the games are {', '.join(GAMES)}")
    return GAMES[name](setup)


def expand(game: Game[Any]) -> Node:
    """The game's tree, with one node for each distinct state."""
    nodes: dict[Hashable, Node] = {}

    def grow(state: Hashable) -> Node:
        if moves := game.moves(state):
            labels, results = zip(*moves, strict=True)
            children = tuple([nodes.get(result) or grow(result) for result in results])
            node = Node(game.to_move(state), children, moves=labels, position=state)
        else:
            node = Node(LEAF, value=game.utility(state), position=state)
        nodes[state] = node
        return node

    try:
        with room_for_a_tree():
            return grow(game.initial)
    finally:
        nodes.clear()  # `grow` refers to itself, and would keep the tree until a collection
