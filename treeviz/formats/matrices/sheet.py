"""A table of payoffs with the names of its rows and columns; and back."""

import re
from itertools import islice, pairwise

from treeviz.formats.cells.rows import Row, not_a_table, split
from treeviz.formats.cells.table import are_counted, header_and_body, skip_titles
from treeviz.formats.cells.values import looks_numeric
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.matrices.margins import possible_margin, with_margins_checked
from treeviz.formats.matrices.payoffs import NOTHING, with_pairs_joined
from treeviz.matrix_games.game import MAX_SIDE, Matrix, too_large
from treeviz.tree.errors import ReadError
from treeviz.tree.values import spell

_MOST_ROWS = 2 * MAX_SIDE  # with titles and captions
_R_INDEX = r"\[,\d++\]|\[\d++,\]"  # what R prints in place of names
_CORNER = re.compile(r"(?i)|#|id|index|names?|rows?|strateg(?:y|ies)|payoffs?|\D.*(?:\\| / | vs\b).*|\\")
_SUMMARY = re.compile(
    r"(?i)total|sum|mean|average|(?:worst|best) case|worst|security.*"
    r"|(?:row|col|column)[ ._]*(?:min|max)\w*|(?:min|max)im(?:a|um)"
)


def dump(matrix: Matrix) -> str:
    """The mark at the start tells Excel that this is UTF-8."""
    return "\ufeff" + write(matrix, ",")


def write(matrix: Matrix, separator: str, names: bool = True) -> str:
    rows = [[spell(payoff) for payoff in row] for row in matrix.payoffs]
    if names:
        named = ([_as_text(name), *row] for name, row in zip(matrix.rows, rows, strict=True))
        rows = [["", *map(_as_text, matrix.columns)], *named]
    return "".join(separator.join(row) + "\r\n" for row in rows)


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula, or making a date of it."""
    text = name if name[0].isalpha() and not looks_numeric(name) else f"'{name}"
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|#/]', text) else text


def read(text: str) -> Matrix:
    # The name of a margin must be one cell, also where spaces divide the cells.
    text = re.sub(r"(?i)\b(row(?= min)|col(?:umn)?(?= max)) ", r"\1_", re.sub(_R_INDEX, "", text))
    separator, found = split(with_pairs_joined(text), "\t;|, ")
    rows = list(islice(found, _MOST_ROWS + 1))
    if separator == ";" and len(rows) == 1 and all("," in cell for cell in rows[0].cells):
        raise ReadError("“;” may part rows or cells here; put each row in brackets", rows[0].line)
    for row, below in pairwise(rows) if separator == " " else ():
        # Above its numbered columns, pandas prints a corner of spaces.
        if re.match(" ++0 ", row.text) and are_counted(row.cells) and len(below.cells) == len(row.cells) + 1:
            row.cells.insert(0, "")
    return from_rows(rows, separator)


def from_rows(rows: list[Row], separator: str) -> Matrix:
    if len(rows) > _MOST_ROWS or any(len(row.cells) > _MOST_ROWS for row in rows):
        raise too_large()
    header, body = header_and_body(rows, separator)
    if not any(row.has_numbers for row in body):
        raise ReadError(NOTHING, 1)
    if code := next((row for row in body if {"=", "<-"} & {*row.cells}), None):
        raise not_a_table(code.line)
    if not (header and _heads(header, body[0])) and _is_numeric_header(body[0], body[1:]):
        header, body = body[0], body[1:]
    if separator == " " and len({row.start for row in body}) > 1 and all(row.name for row in body):
        for row in body if len({len(row.cells) - row.start for row in body}) == 1 else ():
            row.cells[: row.start] = [" ".join(row.cells[: row.start])]  # a name of several words
    # Columns without a number are empty margins, a player's name, or the rows' names.
    start = min(row.start for row in body if row.has_numbers)
    width = max(len(row.cells) for row in body)
    if header and len(header.cells) == width > start + 1 and _names_rows(header, body, start):
        start += 1
    columns = _column_names(header, start, width)
    names = ["".join(row.cells[start - 1 : start]) for row in body] if start else []
    cells = [row._replace(cells=row.cells[start:]) for row in body]
    table = with_margins_checked(cells, separator, names, columns)
    names, columns = names[: len(table)], columns[: len(table[0])]
    skip_titles(rows, header if columns else None, body, separator)
    _warn_of_other_readings(header, body, names, columns, possible_margin(table, names, columns))
    return Matrix.of(table, *([name.removeprefix("'") for name in side] for side in (names, columns)))


def _heads(above: Row, row: Row) -> bool:
    """Whether `above` names the columns of `row`. One word, even repeated, may name a player instead."""
    names_all = bool(row.cells[0]) and len(above.filled) == len(row.cells) - 1
    return len(above.cells) == len(row.cells) and (len(set(above.filled)) > 1 or names_all)


def _is_numeric_header(row: Row, below: list[Row]) -> bool:
    """Whether the row's numbers name the columns. Only its first cell, the corner, can show that."""
    named = [other for other in below if other.has_numbers]
    if not named or not row.has_numbers:
        return False
    start, corner = min(other.start for other in named), row.filled[0]
    if row.indent >= start and row.indent > min(other.indent for other in named):
        return True
    if looks_numeric(corner):
        return False
    firsts = [other.filled[0] for other in named]
    is_counted = row.start > start and are_counted(row.cells[row.start :]) and are_counted(firsts)
    is_slashed = "/" in corner and all(map(looks_numeric, firsts))
    return (
        is_counted
        or is_slashed
        or bool(_CORNER.fullmatch(corner) and not any(map(_CORNER.fullmatch, firsts)))
    )


def _names_rows(header: Row, body: list[Row], column: int) -> bool:
    """Whether a column that holds numbers is nevertheless the rows' names."""
    if any(cell for row in body for cell in row.cells[:column]):
        return not header.cells[column]
    return header.has_numbers or bool(_CORNER.fullmatch(header.cells[column]))


def _column_names(header: Row | None, start: int, width: int) -> list[str]:
    if header is None:
        return []
    if len(header.cells) == width or (start and not header.cells[0] and len(header.filled) > 1):
        return header.cells[start:]
    if len(header.cells) == width - start:  # without a corner, as R writes it
        return header.cells
    is_title = len(header.filled) == 1 or any(" " in cell for cell in header.cells)
    return [] if is_title and not header.has_numbers else header.cells[start:]


def _warn_of_other_readings(
    header: Row | None, body: list[Row], names: list[str], columns: list[str], margin: str
) -> None:
    first = body[0]
    are_numbers = all(looks_numeric(name) and name[0] != "'" for name in names + columns)
    if header and names and columns and are_numbers and names != columns and not are_counted(names):
        warn("the corner is empty, so the first row and column are read as names", header.line)
    elif not header and names and len(first.cells) > 3 and are_counted(first.cells[1:]):
        warn("this row is read as payoffs; if it holds names, empty its first cell", first.line)
    elif header and not names and len(body) > 2 and are_counted([row.cells[0] for row in body]):
        warn("the first column is read as payoffs; if it holds names, empty its heading", header.line)
    elif summary := next(filter(_SUMMARY.fullmatch, names[-1:] + columns[-1:]), margin):
        warn(f"{quoted(summary)} is read as a player’s choice; if it is a summary, remove it")
