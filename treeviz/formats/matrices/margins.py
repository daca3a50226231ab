"""The row minima and column maxima that a worked table has in its margins."""

import re

from treeviz.formats.cells.rows import Row
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.vocabulary import letters
from treeviz.formats.matrices.payoffs import payoff, payoffs
from treeviz.tree.errors import ReadError
from treeviz.tree.values import Value, show

_MARGIN = r"(?:{0})?{1}(?:e?s|im(?:a|ums?))?(?:(?:of|in|per)?(?:each|the)?{0})?(?:{2})?|{2}"
_MINIMA = _MARGIN.format("rows?", "min", "maximin")
_MAXIMA = _MARGIN.format("col(?:umn)?s?", "max", "minimax")
_POINTER = r"(?i)maxi?-?min|mini?-?max|<-++|[()*←→↑↓=]"  # as in `2 ← maximin`


def with_margins_checked(
    rows: list[Row], separator: str, names: list[str], columns: list[str]
) -> list[list[Value]]:
    """The payoffs, less a last column of their minima and a last row of their maxima."""
    beside = columns[-1] if len(columns) > 1 and re.fullmatch(_MINIMA, letters(columns[-1])) else ""
    below = names[-1] if len(names) > 1 and re.fullmatch(_MAXIMA, letters(names[-1])) else ""
    # Alone, `Min` or `Maximum` may as well name a choice.
    if not (beside and below) and letters(beside + below) in ("", "min", "max", "minimum", "maximum"):
        table = payoffs(rows, separator, len(columns) or None)
        lines = table if beside else [*map(list, zip(*table, strict=True))]
        if (beside or below) and all(line[-1] == (min if beside else max)(line[:-1]) for line in lines):
            warn(f"{quoted(beside or below)} is read as a margin, and left out; if it is a choice, rename it")
            return [row[:-1] for row in table] if beside else table[:-1]
        if len(beside + below) == 3:
            warn(f"{quoted(beside or below)} is read as a player’s choice; if it is a margin, it is wrong")
        return table
    inner = rows[:-1] if below else rows
    width = len(columns) - bool(beside) if columns else len(rows[0].cells)
    table = payoffs(
        [row._replace(cells=row.cells[:width]) for row in inner] if beside else inner, separator, width
    )
    minima, maxima = [*map(min, table)], [*map(max, zip(*table, strict=True))]
    for row, least in zip(inner, minima if beside else (), strict=False):
        _check(" ".join(row.cells[width:]), least, "this row’s minimum", row.line)
    if below:
        line, cells, _ = rows[-1]
        for index, most in enumerate(maxima):
            _check("".join(cells[index : index + 1]), most, f"the maximum of column {index + 1}", line)
        corner = " ".join(cells[width:])
        if not {*re.findall(r"-?\d[\d./]*+", corner)} <= {str(max(minima)), str(min(maxima))}:
            warn(
                f"{quoted(corner)} in the corner is neither the maximin nor the minimax, and is skipped", line
            )
    return table


def _check(cell: str, right: Value, what: str, line: int) -> None:
    try:
        is_right = payoff(re.sub(_POINTER, "", cell)) == right
    except ReadError:
        is_right = False
    if not is_right:
        raise ReadError(
            f"{what} is {show(right)}, but the margin has {quoted(cell) if cell else 'nothing'}", line
        )
