"""The games by name. Each is imported only when it is played."""

import re
from importlib import import_module
from typing import Any

from treeviz.games.game import Game, Setup
from treeviz.tree.errors import TreevizError

# A module, and its class.
GAMES = {"tictactoe": "TicTacToe", "nim": "Nim", "connect4": "ConnectFour", "checkers": "Checkers"}
_OTHER_NAMES = {"draughts": "checkers", "connectfour": "connect4", "fourinarow": "connect4"}


def name_of(setup: Setup) -> str:
    name = re.sub("[-_ ]", "", setup.game.lower())
    return setup.game if setup.is_a_file else _OTHER_NAMES.get(name, name)


def load(setup: Setup) -> Game[Any]:
    """Refuses an unknown game and an impossible position."""
    module, kind = ("own", "OwnGame") if setup.is_a_file else (name_of(setup), GAMES.get(name_of(setup)))
    if kind is None:
        raise TreevizError(
            f"there is no game “{setup.game}”; the games are {', '.join(GAMES)}, or a .py file"
        )
    game: Game[Any] = getattr(import_module(f"treeviz.games.{module}"), kind)(setup)
    return game
