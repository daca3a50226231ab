"""A game that the user has written in a Python file. docs/games.md says what the file holds."""

import sys
import traceback
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any

from treeviz.games.game import Board, BoardKind, Grid, Run, Setup
from treeviz.games.grid import deciding_runs, read_grid
from treeviz.tree.errors import TreevizError, UntrustedGame
from treeviz.tree.node import MAX, MIN, Kind
from treeviz.tree.values import Value, parse_value, shorten

_REQUIRED = ("initial", "to_move", "moves", "utility")


class OwnGame:
    """Checks all that the file returns, and reports each mistake with its line."""

    def __init__(self, setup: Setup):
        self._path = Path(setup.game)
        if not setup.trusted:
            raise UntrustedGame(setup.game)
        setup.refuse_options()
        self._names = self._run()
        if missing := [name for name in _REQUIRED if name not in self._names]:
            raise TreevizError(
                f"{self._path.name} does not define {missing[0]}; it needs {', '.join(_REQUIRED)}"
            )
        self.title = str(self._names.get("title", self._path.stem))
        with self._blaming("players"):
            first, second = self._names.get("players", ("MAX", "MIN"))
            self.players = str(first), str(second)
        with self._blaming("weights"):
            self.weights = _numbers(self._names.get("weights", {}))
        if setup.position is not None and "parse" not in self._names:
            raise TreevizError(f"--position needs a function parse(text) in {self._path.name}")
        with self._blaming("initial" if setup.position is None else "parse"):
            start = self._names["initial"] if setup.position is None else self._names["parse"](setup.position)
            self.initial = _state(start)

    def to_move(self, state: Hashable) -> Kind:
        with self._blaming("to_move"):
            player = self._names["to_move"](state)
            sides = {"max": MAX, "min": MIN, self.players[0].lower(): MAX, self.players[1].lower(): MIN}
            if str(player).lower() not in sides:
                raise ValueError(f'it gave {player!r}, not "max" or "min"')
            return sides[str(player).lower()]

    def moves(self, state: Hashable) -> list[tuple[str, Hashable]]:
        with self._blaming("moves"):
            moves = self._names["moves"](state)
            pairs = list(moves.items() if isinstance(moves, Mapping) else moves)
            if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
                raise ValueError("each move must be a pair: (label, next state)")
            return [(str(label), _state(result)) for label, result in pairs]

    def is_over(self, state: Hashable) -> bool:
        return not self.moves(state)

    def utility(self, state: Hashable) -> Value:
        with self._blaming("utility"):
            return _number(self._names["utility"](state))

    def features(self, state: Hashable) -> dict[str, Value]:
        with self._blaming("features"):
            features = _numbers(self._names["features"](state)) if self.weights else {}
            if features.keys() != self.weights.keys():
                raise ValueError(f"it must give just the features in `weights`: {', '.join(self.weights)}")
            return features

    def picture(self, state: Hashable) -> Board:
        rows = self._rows(state)
        if grid := read_grid(rows, self._first_rows):
            return Board(rows, BoardKind.GRID, self._winning_lines(state, grid), grid)
        return Board(rows, BoardKind.TEXT)

    def restart(self, setup: Setup, state: Hashable) -> None:
        return None

    def _rows(self, state: Hashable) -> tuple[str, ...]:
        with self._blaming("picture"):
            return tuple(str(self._names.get("picture", str)(state)).splitlines()) or ("",)

    @cached_property
    def _first_rows(self) -> tuple[str, ...]:
        return self._rows(self.initial)

    def _winning_lines(self, state: Hashable, grid: Grid) -> tuple[Run, ...]:
        if "winning_line" not in self._names:
            return deciding_runs(grid) if self.is_over(state) and self.utility(state) else ()
        with self._blaming("winning_line"):
            line = sorted((row, column) for row, column in self._names["winning_line"](state) or ())
            on_board = all(row in range(len(grid)) and column in range(len(grid[0])) for row, column in line)
            if len(set(line)) == 1 or not on_board:
                raise ValueError(f"it gave {line}, not two or more cells of the picture as (row, column)")
            return (tuple(line),) if line else ()

    def _run(self) -> dict[str, Any]:
        try:
            source = self._path.read_bytes()
        except OSError as error:
            raise TreevizError(f"cannot read {self._path}: {str(error.strerror).lower()}") from error
        module = sys.modules["treeviz_own_game"] = ModuleType("treeviz_own_game")  # dataclasses look there
        names = vars(module)
        names.update(__file__=str(self._path), print=partial(print, file=sys.stderr))  # keeps --json clean
        self._names = names
        with self._blaming(""):
            exec(compile(source, str(self._path), "exec"), names)
        return names

    @contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        """The line is where the file failed or, if it gave something wrong, where `name` is defined."""
        try:
            yield
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == str(self._path)]
            cause = f"{type(error).__name__}: {error}" if lines else f"{name}: {error}"
            if isinstance(error, SyntaxError) and not lines:
                lines, cause = [error.lineno or 1], f"SyntaxError: {error.msg}"
            line = lines[-1] if lines else _first_line(self._names.get(name))
            place = f", line {line}" if line else ""
            raise TreevizError(f"{self._path.name}{place}: {shorten(cause, 300)}") from None


def _first_line(function: Callable[..., object] | None) -> int | None:
    return getattr(getattr(function, "__code__", None), "co_firstlineno", None)


def _state(state: Any) -> Hashable:
    try:
        hash(state)
    except TypeError:
        raise ValueError("a state must be hashable: use tuples and strings, not lists") from None
    if state is None:
        raise ValueError("a state cannot be None")
    return state  # type: ignore[no-any-return]


def _number(number: object) -> Value:
    if not isinstance(number, Number):
        raise ValueError(f"it gave {number!r}, which is not a number")
    return int(number) if isinstance(number, int) else parse_value(str(number))


def _numbers(named: Mapping[object, object]) -> dict[str, Value]:
    return {str(name): _number(number) for name, number in dict(named).items()}
