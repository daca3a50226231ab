"""Finds where a user's player goes wrong, by asking it at every position of their own game."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from treeviz.games.catalogue import setup_of
from treeviz.games.game import Setup
from treeviz.player_check.examination import Examination
from treeviz.player_check.findings import Checked
from treeviz.tree.errors import TreevizError

PLAYER = "minimax"


def check_player(program: object, player: str | Callable[..., object] = PLAYER) -> Checked:
    """Ask `player` for its move at every position that can be reached and is not over.

    `program` is a Python file, which is run, or a game object. `player` is a function that returns a move for
    a state, or the name of one in the program. Raises `TreevizError` if the program fails.
    """
    examination = examination_of(program, player)
    examination.ask()
    return examination.result()


def examination_of(program: object, player: str | Callable[..., object]) -> Examination:
    """With the game solved, and the player not yet asked."""
    if not isinstance(program, str | PathLike):
        return Examination(setup_of(program), player)
    setup = Setup(str(Path(program).absolute()), trusted=True)
    if not setup.is_a_file:
        raise TreevizError(f"{Path(program).name} is not a Python file (.py)")
    return Examination(setup, player)
