"""A table of payoffs from a spreadsheet, among names, titles and captions; and back."""

import re
import warnings

from treeviz.formats.common.messages import quoted
from treeviz.formats.matrices.cells import NOTHING, Row, payoffs, with_points
from treeviz.formats.matrices.grid import looks_numeric, split
from treeviz.matrix.game import Matrix
from treeviz.tree.errors import InputWarning, ReadError
from treeviz.tree.values import spell

_CORNER = re.compile(r"(?i)|#|id|index|names?|rows?|strateg(?:y|ies)|payoffs?|\D.*(?:\\| / | vs\b).*|\\")
_SUMMARY = re.compile(
    r"(?i)total|sum|mean|average|(?:row|col|column)[ ._]*(?:min|max)\w*|(?:min|max)im(?:a|um)"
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
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text


def read(text: str) -> Matrix:
    separator, rows = split(text)
    header, body = _table(rows, separator)
    if separator == ";" and len(rows) == 1 and all("," in cell for cell in body[0].cells):
        raise ReadError("“;” may part rows or cells here; put each row in brackets", body[0].line)
    # Columns without a number are empty margins, a player's name, or the rows' names.
    start = min(next((i for i, cell in enumerate(row.cells) if looks_numeric(cell)), 10**6) for row in body)
    width = max(len(row.cells) for row in body)
    if header and len(header.cells) == width > start + 1 and _names_rows(header, body, start):
        start += 1
    columns = _column_names(header, start, width, separator)
    table = payoffs(
        with_points([Row(line, cells[start:]) for line, cells in body], separator), len(columns) or None
    )
    names = [cells[start - 1] for _, cells in body] if start else []
    _doubt(header, body, names, columns)
    if names and not header and (title := next(filter(_has_numbers, rows))) is not body[0]:
        warnings.warn(f"line {title.line} is read as a title, and not as a row", InputWarning, stacklevel=2)
    return Matrix.of(table, *([name.removeprefix("'") for name in side] for side in (names, columns)))


def _has_numbers(row: Row) -> bool:
    return any(map(looks_numeric, row.cells))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _indent(row: Row) -> int:
    return next(index for index, cell in enumerate(row.cells) if cell)


def _table(rows: list[Row], separator: str) -> tuple[Row | None, list[Row]]:
    """The header, if any, and the rows of payoffs."""
    numeric = [index for index, row in enumerate(rows) if _has_numbers(row)]
    while len(numeric) > 1 and _is_title(rows[numeric[0]], rows[numeric[0] + 1 :], separator):
        rows = rows[numeric[0] + 1 :]
        numeric = [index for index, row in enumerate(rows) if _has_numbers(row)]
    while len(numeric) > 1 and _is_source(rows[numeric[-1]], rows[numeric[-1] - 1]):
        rows = rows[: numeric.pop()]
    if not numeric:
        raise ReadError(NOTHING, 1)
    first, end = numeric[0], numeric[-1] + 1
    while end < len(rows) and not _is_caption(rows[end], rows[end - 1]):
        end += 1
    has_words_above = first > 0 and _heads(rows[first - 1], rows[first])
    if len(numeric) > 1 and not has_words_above and _is_numeric_header(rows[first], rows[first + 1 : end]):
        return rows[first], rows[first + 1 : end]
    indent = min(map(_indent, rows[first:end]))
    for index in reversed(range(first)):
        if len(_filled(rows[index])) > 1 or _indent(rows[index]) > indent:
            # What lies between the header and the numbers is a row that lacks its payoffs.
            is_close = rows[index + 1].line == rows[index].line + 1 and separator != " "
            return rows[index], rows[index + 1 if is_close and _indent(rows[index]) else first : end]
    return None, rows[first:end]


def _heads(above: Row, row: Row) -> bool:
    """Whether `above` names the columns of `row`. One word, even repeated, may name a player instead."""
    words = _filled(above)
    names_all = bool(row.cells[0]) and len(words) == len(row.cells) - 1
    return len(above.cells) == len(row.cells) and (len(set(words)) > 1 or names_all)


def _is_title(row: Row, below: list[Row], separator: str) -> bool:
    """Whether the row is a title such as `Week 3, 2024`, though it holds a number."""
    words = _filled(row)
    if looks_numeric(words[0]):
        return False
    if separator == " " and all(looks_numeric(other.cells[0]) for other in below if _has_numbers(other)):
        return not _CORNER.fullmatch(words[0]) and len(words) != len(below[-1].cells) + 1 and _is_prose(words)
    is_apart = below[0].line > row.line + 1 or not _has_numbers(below[0]) or _indent(below[0]) > _indent(row)
    widest = max(len(other.cells) for other in below)
    return is_apart and (len(row.cells) < widest or separator == " ") and _is_prose(words)


def _is_prose(words: list[str]) -> bool:
    return 2 * sum(map(looks_numeric, words)) <= len(words) and len(words[0]) > 2


def _is_source(row: Row, above: Row) -> bool:
    """Whether the row is a caption such as `Source: a book, 2020`, though it holds a number."""
    return row.line > above.line + 1 and bool(re.search(r": \S", row.cells[0])) and _is_prose(_filled(row))


def _is_caption(row: Row, above: Row) -> bool:
    """A word or two straight after the numbers is more likely a row that lacks its payoffs."""
    words = " ".join(_filled(row))
    is_phrase = ":" in words or any(len(cell.split()) > 2 for cell in row.cells)
    return is_phrase or row.line > above.line + 1


def _is_numeric_header(row: Row, below: list[Row]) -> bool:
    """Only the corner tells names that are numbers from payoffs."""
    named = [other for other in below if _has_numbers(other)]
    start = min(next(i for i, cell in enumerate(other.cells) if looks_numeric(cell)) for other in named)
    own = next(index for index, cell in enumerate(row.cells) if looks_numeric(cell))
    if _indent(row) >= start and _indent(row) > min(map(_indent, named)):
        return True
    corner = row.cells[_indent(row)]
    if looks_numeric(corner):
        return False
    is_counted = own > start and _counts(row.cells[own:]) and _counts([other.cells[start] for other in named])
    is_alone = not any(_CORNER.fullmatch(other.cells[_indent(other)]) for other in named)
    is_slashed = "/" in corner and all(looks_numeric(other.cells[_indent(other)]) for other in named)
    return is_counted or is_slashed or (is_alone and bool(_CORNER.fullmatch(corner)))


def _names_rows(header: Row, body: list[Row], column: int) -> bool:
    """Whether a column that holds numbers is nevertheless the rows' names."""
    if any(cell for row in body for cell in row.cells[:column]):
        return not header.cells[column]
    return _has_numbers(header) or bool(_CORNER.fullmatch(header.cells[column]))


def _column_names(header: Row | None, start: int, width: int, separator: str) -> list[str]:
    if header is None:
        return []
    if len(header.cells) == width or (start and not header.cells[0] and len(_filled(header)) > 1):
        return header.cells[start:]
    if len(header.cells) == width - start:  # without a corner, as R writes it
        return header.cells
    is_title = separator == " " or len(_filled(header)) == 1 or any(" " in cell for cell in header.cells)
    return [] if is_title and not _has_numbers(header) else header.cells[start:]


def _counts(cells: list[str]) -> bool:
    return any(cells == [str(first + index) for index in range(len(cells))] for first in (0, 1))


def _doubt(header: Row | None, body: list[Row], names: list[str], columns: list[str]) -> None:
    """Say which reading was taken, where another is likely."""
    doubt, first = "", body[0]
    are_numbers = all(looks_numeric(name) and name[0] != "'" for name in names + columns)
    if header and names and columns and are_numbers and names != columns and not _counts(names):
        doubt = f"line {header.line}: the corner is empty, so the first row and column are read as names"
    elif not header and names and len(first.cells) > 3 and _counts(first.cells[1:]):
        doubt = f"line {first.line}: this row is read as payoffs; if it holds names, empty its first cell"
    elif header and not names and len(body) > 2 and _counts([row.cells[0] for row in body]):
        doubt = (
            f"line {header.line}: the first column is read as payoffs; if it holds names, empty its heading"
        )
    elif summary := next(filter(_SUMMARY.fullmatch, names[-1:] + columns[-1:]), None):
        doubt = f"{quoted(summary)} is read as a player’s choice; if it is a summary, remove it"
    if doubt:
        warnings.warn(doubt, InputWarning, stacklevel=2)
