"""Zero-sum matrix games, solved exactly. The row player is MAX, and the payoffs are MAX's."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count as counting
from typing import Any, NamedTuple

from treeviz.search.names import one_line
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.node import MAX, OPPONENT, Kind, Node, leaf
from treeviz.tree.progress import report
from treeviz.tree.values import Value, count, exact, show, simplest

MAX_SIDE = 100

_MOST_WORK = 10**13  # cells × pivots × bits², which is about a minute
_MOST_LISTED = 6

Mix = tuple[Fraction, ...]
"""A probability for each of a player's choices."""
Rows = Sequence[Sequence[Value]]


def too_large() -> LimitError:
    return LimitError(f"the game is past the limit of {MAX_SIDE} rows and {MAX_SIDE} columns; leave some out")


@dataclass(frozen=True)
class Matrix:
    """Made by `of`. A name that was not given is empty; `rows` and `columns` fill those in."""

    payoffs: tuple[tuple[Value, ...], ...]
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]

    @staticmethod
    def of(payoffs: Rows, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> "Matrix":
        if not payoffs or not payoffs[0]:
            raise TreevizError("a matrix game needs at least one row and one column")
        height, width = len(payoffs), len(payoffs[0])
        if max(height, width) > MAX_SIDE:
            raise too_large()
        for number, row in enumerate(payoffs, 1):
            if len(row) != width:
                raise TreevizError(f"row {number} has {count(len(row), 'payoff')}, but row 1 has {width}")
            if any(isinstance(payoff, float) for payoff in row):
                raise TreevizError(f"row {number} holds a payoff that is not a finite, exact number")
        cells = tuple(tuple(map(simplest, row)) for row in payoffs)
        return Matrix(cells, _names(rows, height, "row"), _names(columns, width, "column"))

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(name or f"R{number}" for number, name in enumerate(self.row_names, 1))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(name or f"C{number}" for number, name in enumerate(self.column_names, 1))

    @cached_property
    def row_minima(self) -> tuple[Value, ...]:
        return tuple(map(min, self.payoffs))

    @cached_property
    def column_maxima(self) -> tuple[Value, ...]:
        return tuple(map(max, zip(*self.payoffs, strict=True)))

    @cached_property
    def maximin(self) -> Value:
        return max(self.row_minima)

    @cached_property
    def minimax(self) -> Value:
        return min(self.column_maxima)

    def is_saddle(self, row: int, column: int) -> bool:
        """Whether the cell is the least of its row and the greatest of its column."""
        return self.row_minima[row] == self.column_maxima[column]

    def saddles(self) -> list[tuple[int, int]]:
        cells = ((row, column) for row in range(len(self.rows)) for column in range(len(self.columns)))
        return [cell for cell in cells if self.is_saddle(*cell)]

    def transposed(self) -> "Matrix":
        """Only the table is turned: the payoffs keep their signs."""
        return Matrix(tuple(zip(*self.payoffs, strict=True)), self.column_names, self.row_names)

    def tree(self, first: Kind) -> Node:
        """`first` commits, and the other answers. It is worth the maximin for MAX, the minimax for MIN."""
        payoffs = self.payoffs if first is MAX else self.transposed().payoffs
        moves, replies = (self.rows, self.columns) if first is MAX else (self.columns, self.rows)
        children = (Node(OPPONENT[first], tuple(map(leaf, row)), moves=replies) for row in payoffs)
        return Node(first, tuple(children), moves=moves)


def _names(names: Sequence[str], wanted: int, side: str) -> tuple[str, ...]:
    if names and len(names) != wanted:
        raise TreevizError(f"the game has {count(wanted, side)}, but {count(len(names), 'name')} for them")
    printable = ("".join(c for c in name if c.isprintable() or c.isspace()) for name in names)
    return tuple(" ".join(name.split()) for name in printable) or ("",) * wanted


class Solution(NamedTuple):
    """`row` secures at least `value` and `column` concedes at most `value`. Other mixes may do as well."""

    matrix: Matrix
    value: Value
    row: Mix
    column: Mix


def solve(matrix: Matrix) -> Solution:
    """Exact arithmetic is dear, so it is spent only on the rows and columns that floats say are played.

    Any choice that beats the solution of that smaller game joins it, so a wrong guess costs only time.
    """
    payoffs, turned = matrix.payoffs, matrix.transposed().payoffs
    saddles = matrix.saddles()
    rows, columns = ([saddles[0][0]], [saddles[0][1]]) if saddles else _guess(payoffs)
    while True:
        value, row, column = _solve_exactly([[payoffs[i][j] for j in columns] for i in rows])
        better_rows = [i for i, gain in enumerate(_against(payoffs, columns, column)) if gain > value]
        better_columns = [j for j, loss in enumerate(_against(turned, rows, row)) if loss < value]
        if not better_rows and not better_columns:
            mixes = _spread(row, rows, len(payoffs)), _spread(column, columns, len(turned))
            return Solution(matrix, value, *mixes)
        rows, columns = rows + better_rows, columns + better_columns


def _against(payoffs: Rows, played: list[int], mix: Mix) -> Iterable[Value]:
    """What each row yields against a mix of the columns `played`."""
    scale = math.lcm(*(share.denominator for share in mix))
    weights = [int(share * scale) for share in mix]
    for row in payoffs:
        report("Checking")
        *whole, unit = _whole([row[index] for index in played])
        yield Fraction(sum(map(operator.mul, whole, weights)), scale * unit)


def _spread(mix: Mix, played: list[int], choices: int) -> Mix:
    shares = dict(zip(played, mix, strict=True))
    return tuple(shares.get(index, Fraction(0)) for index in range(choices))


def _whole(row: Sequence[Value]) -> list[int]:
    """The row and then 1, all times the least number that makes them whole."""
    ratios = [value.as_integer_ratio() for value in row]
    unit = math.lcm(*(below for _, below in ratios))
    return [*(above * (unit // below) for above, below in ratios), unit]


def _guess(payoffs: Rows) -> tuple[list[int], list[int]]:
    low, high = min(map(min, payoffs)), max(map(max, payoffs))
    table = [[*(1 + float((payoff - low) / (high - low)) for payoff in row), 1.0] for row in payoffs]
    rows, columns, _ = _simplex(table, operator.truediv, noise=1e-11)
    return sorted(rows) or [0], sorted(columns) or [0]


def _solve_exactly(payoffs: Rows) -> tuple[Value, Mix, Mix]:
    shift = 1 - math.floor(min(map(min, payoffs)))  # the linear program wants a positive value
    table = [_whole([payoff + shift for payoff in row]) for row in payoffs]
    height, width = len(table), len(payoffs[0])
    bits = sum(sorted(max(row).bit_length() for row in table)[-width:])  # of a determinant, roughly
    if height * width * min(height, width) * bits**2 > _MOST_WORK:
        raise LimitError("the exact solution is past the limit of about a minute's work; round the payoffs")
    rows, columns, determinant = _simplex(table, operator.floordiv)
    total = sum(columns.values())
    row = tuple(Fraction(rows.get(i, 0) * table[i][-1], total) for i in range(height))
    column = tuple(Fraction(columns.get(j, 0), total) for j in range(width))
    return simplest(Fraction(determinant, total) - shift), row, column


def _simplex(
    constraints: list[list[Any]], divide: Callable[[Any, Any], Any], noise: float = 0
) -> tuple[dict[int, Any], dict[int, Any], Any]:
    """Maximise Σy where Ay ≤ b, given the rows of (A b). Returns the dual, y, and their denominator.

    Every entry is kept times the last pivot (Edmonds), so that whole numbers stay whole.
    """
    height, width = len(constraints), len(constraints[0]) - 1
    table = [*constraints, [-1] * width + [0]]
    free, basic = list(range(width)), list(range(width, width + height))
    last, stalled = 1, False
    for _ in range(10 * (height + width)) if noise else counting():  # rounding can defeat Bland's rule
        costs, zero = table[-1], noise * last if noise else 0
        gains = [j for j in range(width) if costs[j] < -zero]
        if not gains:
            break
        # The steepest column is quickest, but only Bland's first one is sure to end a stall.
        j = min(gains, key=(free if stalled else costs).__getitem__)
        i = None
        for k in sorted(range(height), key=basic.__getitem__):
            row = table[k]
            if row[j] > zero and (i is None or row[-1] * table[i][j] < table[i][-1] * row[j]):
                i = k
        if i is None:
            break
        lead, pivot = table[i], table[i][j]
        for k, row in enumerate(table):
            report("Solving")
            factor = row[j]
            if k == i:
                table[k] = [*row[:j], last, *row[j + 1 :]]
            else:
                table[k] = [divide(a * pivot - factor * b, last) for a, b in zip(row, lead, strict=True)]
                table[k][j] = -factor
        free[j], basic[i] = basic[i], free[j]
        last, stalled = pivot, lead[-1] <= zero
    dual = {label - width: table[-1][j] for j, label in enumerate(free) if label >= width}
    return dual, {label: table[i][-1] for i, label in enumerate(basic) if label < width}, last


def show_share(share: Fraction) -> str:
    """A fraction, unless it is too long to take in."""
    return exact(share) if share.denominator < 10**5 else f"≈{float(share):.3g}"


def narrate(solution: Solution) -> list[str]:
    matrix, value = solution.matrix, show(solution.value)
    rows, columns = [*map(one_line, matrix.rows)], [*map(one_line, matrix.columns)]
    low, high = show(matrix.maximin), show(matrix.minimax)
    safest_row = rows[matrix.row_minima.index(matrix.maximin)]
    safest_column = columns[matrix.column_maxima.index(matrix.minimax)]
    steps = [
        "If MAX commits to a row, MIN answers with its least payoff. "
        f"The row minima: {_listed(map(show, matrix.row_minima))}.",
        f"The greatest of them is the maximin: by playing {safest_row}, MAX is sure of at least {low}.",
        "If MIN commits to a column, MAX answers with its greatest payoff. "
        f"The column maxima: {_listed(map(show, matrix.column_maxima))}.",
        f"The least of them is the minimax: by playing {safest_column}, MIN pays at most {high}.",
    ]
    if saddles := len(matrix.saddles()):
        which = "a saddle point" if saddles == 1 else f"one of {saddles:,} saddle points"
        return [
            *steps,
            f"The two are equal, so {safest_row} against {safest_column} is {which}: "
            "neither player gains by changing alone.",
            f"The value of the game is {value}, whoever commits first.",
        ]
    return [
        *steps,
        f"{low} is less than {high}, so there is no saddle point: a player who can be predicted does worse.",
        f"So both choose at random. MAX {_mixing(rows, solution.row, 'row')}; "
        f"MIN {_mixing(columns, solution.column, 'column')}.",
        f"On average MAX then gets at least {value}, and MIN pays at most {value}: the value of the game. "
        "The minimax theorem says that the two always meet.",
    ]


def _mixing(names: list[str], mix: Mix, side: str) -> str:
    played = [f"{name} ({show_share(share)})" for name, share in zip(names, mix, strict=True) if share]
    if len(played) > _MOST_LISTED:
        return f"mixes {len(played)} of the {count(len(names), side)}"
    return f"plays {_listed(played)}"


def _listed(words: Iterable[str]) -> str:
    *first, final = words
    if len(first) >= _MOST_LISTED:
        first, final = first[: _MOST_LISTED - 1], f"{len(first) - _MOST_LISTED + 2} more"
    return f"{', '.join(first)} and {final}" if first else final
