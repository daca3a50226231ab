"""What treeviz needs to know of a game."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from treeviz.tree.node import Kind
from treeviz.tree.values import Value

State = TypeVar("State", bound=Hashable)


class Setup(NamedTuple):
    """A game and where it starts: all that is saved of a generated tree."""

    game: str
    position: str | None = None
    to_move: str | None = None


class Board(NamedTuple):
    """A position to draw: a string for each row, with `X`, `O` or `.` for each cell."""

    rows: tuple[str, ...]


class Game(Protocol[State]):
    """The rules, in the textbook's terms. Equal states share one subtree."""

    title: str
    players: tuple[str, str]  # MAX's name, then MIN's
    initial: State

    def to_move(self, state: State) -> Kind: ...

    def moves(self, state: State) -> Sequence[tuple[str, State]]:
        """Each move's label and the state that it leads to; none once the game is over."""

    def utility(self, state: State) -> Value:
        """What a finished game is worth to MAX: +1 for a win, 0 for a draw, −1 for a loss."""

    def picture(self, state: State) -> Board: ...
