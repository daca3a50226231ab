"""From rows of words to payoffs, with the row and the line of whatever is wrong."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from treeviz.formats.common.messages import quoted
from treeviz.formats.common.numbers import number
from treeviz.matrix.game import MAX_SIDE, too_large
from treeviz.tree.errors import ReadError, TreevizError
from treeviz.tree.progress import report
from treeviz.tree.values import Value, count, simplest

NOTHING = "there are no payoffs in this text; a matrix game looks like [[2, -3], [-3, 4]]"

_THOUSAND = re.compile(r"[-−+]?[1-9]\d{0,2},\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def payoff(cell: str) -> Value:
    """One cell, as it is typed or as a spreadsheet saves it."""
    word = cell.strip().removeprefix("'")
    if not word:
        raise TreevizError("a payoff is missing; write 0 if that is meant")
    if _THOUSAND.fullmatch(plain := _plain(word)):
        raise TreevizError(f"the comma in {quoted(word)} may mark thousands or decimals; write 1500 or 1.5")
    value = number(plain.replace(",", "."))
    if value is None:
        is_pair = re.fullmatch(r"\(?[-−]?[\d./]+[,;] *[-−]?[\d./]+\)?", word)
        raise TreevizError(f"{quoted(word)} is not a number" + "; give only MAX’s payoff" * bool(is_pair))
    if isinstance(value, float):
        raise TreevizError(f"{quoted(word)} is infinite, and cannot be averaged; use a large finite payoff")
    return simplest(Fraction(value) / 100) if word.endswith("%") else value


def _plain(word: str) -> str:
    """Without a unit, and without marks for thousands where they can be nothing else."""
    word = re.sub(r"^([-−+]?)[$€£]\s?|\s?[%$€£]$", r"\1", word)
    grouped = re.fullmatch(r"[-−+]?[1-9]\d{0,2}([.,])\d{3}(?:(?:\1\d{3})+|(?:\1\d{3})*(?!\1)[.,]\d+)", word)
    return word.replace(grouped[1], "") if grouped else word


def with_points(rows: list[Row], separator: str) -> list[Row]:
    """Alone, `1,250` is ambiguous; semicolons, or a cell such as `0,5`, show that its comma is decimal."""
    cells = [(line, cell) for line, cells in rows for cell in cells]
    commas = {cell for _, cell in cells if re.fullmatch(r"[-−+]?\d+,\d+", cell)}
    for line, cell in cells if commas else ():
        if re.fullmatch(r"[-−+]?[1-9]\d{0,2}\.\d{3}", cell):
            raise ReadError(f"the point in {quoted(cell)} may mark thousands or decimals", line)
    is_decimal = separator == ";" or not all(map(_THOUSAND.fullmatch, commas))
    if not is_decimal or any("." in cell for _, cell in cells):
        return rows
    return [Row(line, [c.replace(",", ".") if c in commas else c for c in row]) for line, row in rows]


def payoffs(rows: Sequence[Row], width: int | None = None) -> list[list[Value]]:
    """`width` is how many columns are named, if any are."""
    if not any(row.cells for row in rows):
        raise ReadError(NOTHING, rows[0].line if rows else 1)
    if max(len(rows), *(len(row.cells) for row in rows)) > MAX_SIDE:
        raise too_large()
    wanted = len(rows[0].cells) if width is None else width
    standard = f"row 1 has {wanted}" if width is None else f"the header names {count(wanted, 'column')}"
    table: list[list[Value]] = []
    for index, (line, cells) in enumerate(rows, 1):
        report("Reading", index / len(rows))
        table.append([])
        for column, cell in enumerate(cells, 1):
            try:
                table[-1].append(payoff(cell))
            except TreevizError as error:
                raise ReadError(f"row {index}, column {column}: {error}", line) from None
        if len(cells) != wanted:
            raise ReadError(f"row {index} has {count(len(cells), 'payoff')}, but {standard}", line)
    return table
