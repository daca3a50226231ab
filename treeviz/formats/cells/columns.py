"""A table whose columns are found by their headings, in any order and among any others."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from treeviz.formats.cells.rows import Row, split_at
from treeviz.formats.common.decoding import cleaned, decode
from treeviz.formats.common.messages import faults_in, quoted, warn
from treeviz.formats.common.streams import read_bytes
from treeviz.tree.errors import ReadError

Headings = Mapping[str, tuple[str, ...]]
"""The name of each column, and the other headings that it may have, in lower-case letters alone."""

_SEPARATORS = "\t;,|"
_MOST_TITLES = 50  # lines above the header


class Table(NamedTuple):
    """`places` has the index of each wanted column. `width` counts the others too."""

    places: dict[str, int]
    width: int
    rows: list[Row]

    def cell(self, row: Row, name: str) -> str:
        place = self.places[name]
        return row.cells[place] if place < len(row.cells) else ""


def read_table(path: Path, headings: Headings) -> Table:
    data = read_bytes(path)
    with faults_in(path):
        return _table(cleaned(decode(data, "a CSV file or an .xlsx workbook")), headings)


def _table(text: str, headings: Headings) -> Table:
    separator, header = _header(text, headings)
    found = _places(header, headings)
    if missing := [name for name in headings if name not in found]:
        raise ReadError(
            f"no column is headed {' or '.join(map(quoted, missing))}; "
            f"the header needs {', '.join(headings)}",
            header.line if found else None,
        )
    if twice := next((name for name, places in found.items() if places[1:]), None):
        raise ReadError(f"more than one column is headed {quoted(twice)}", header.line)
    rows = []
    for row in split_at(text, separator):
        if row.line < header.line and len(row.filled) >= len(headings) - 1:
            warn(f"{quoted(row.text)} is above the header, and is read as a title", row.line)
        elif row.line > header.line and row.cells != header.cells:  # joined files repeat their header
            rows.append(row)
    return Table({name: places[0] for name, places in found.items()}, len(header.cells), rows)


def _header(text: str, headings: Headings) -> tuple[str, Row]:
    """The separator and the row that give the most headings. The other rows may hold any separator."""
    lines = text.split("\n", _MOST_TITLES)[:_MOST_TITLES]
    tried = [
        (separator, Row(number, [cell.strip() for cell in line.split(separator)]))
        for number, line in enumerate(lines, 1)
        for separator in _SEPARATORS
    ]
    separator, best = max(tried, key=lambda each: len(_places(each[1], headings)))
    # Read again, because a heading in quotation marks may hold the separator.
    return separator, next((row for row in split_at(text, separator) if row.line >= best.line), best)


def _places(header: Row, headings: Headings) -> dict[str, list[int]]:
    """Where a table has several of a column's headings, the one that is listed first counts."""
    written = ["".join(filter(str.isalpha, cell[:100].casefold())) for cell in header.cells]
    places = {}
    for name, others in headings.items():
        if heading := next((each for each in (name.replace("_", ""), *others) if each in written), None):
            places[name] = [index for index, each in enumerate(written) if each == heading]
    return places
