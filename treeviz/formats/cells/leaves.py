"""A row or a column of leaves from a spreadsheet, among headers, titles and empty cells."""

import csv
import re
import warnings
from itertools import pairwise
from typing import NamedTuple

from treeviz.formats import bracket
from treeviz.formats.common.messages import quoted
from treeviz.formats.common.numbers import number
from treeviz.formats.common.tokens import COMMENT, without_prose
from treeviz.formats.common.vocabulary import field_named_by, letters
from treeviz.tree.errors import InputWarning, ReadError
from treeviz.tree.node import Kind, Node, leaf
from treeviz.tree.progress import REPORT_EVERY, report

_NUMERIC = re.compile(
    r"(?i)[-+−–']?(?:[.,]?\d(?![\d.]*+[ )]++[^\W\d]{2})|∞|inf(?:inity)?\Z)|#|(?:nan?|n/a|none|null)\Z"
)
_CODE = r"[\[{→]|->|[=']\s*+\(|\(\s*+(?:\w*+\(|-?[\d./]++,|\S{1,80}+[ ,]++[-\d(])"
# No title: a number with its unit, or a definition. `Week: 3` is a title.
_STRAY_VALUE = re.compile(
    r"[-+−–]?[\d.]*\d +\S+|\w++ *= *[-+−–]?\d.*|(?![A-Z][a-z]{2,}: *\d+\Z)\w++ *: *[-+−–]?\d[-−\d. /]*"
)
_DECIMAL = re.compile(r"[-−]?\d+(,\d+)?")
_STRUCTURE = {"parent", "parentid", "child", "children", "from", "to", "source", "target", "probability"}
_SUMMARIES = {"total", "sum", "mean", "average"}
_GRID = "these cells fill several rows and columns; give one row or column, or put each row in brackets"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def has_numbers(self) -> bool:
        return any(map(_NUMERIC.match, self.cells))


def fits(text: str) -> bool:
    """Whether some line is a row of numbers, perhaps after a name, and none holds a list or a definition."""
    if "[" in without_prose(text) or re.search(_CODE, re.sub(COMMENT, "", text)):
        return False
    row = r"""(?<![^\r\n])(?=[^\r\n:=]*+(?![^\r\n]))(?:[^\r\n]*?[,;\t])?[ "']*+[-+−–]?[\d.∞]"""
    return bool(re.search(row, text)) and len(re.findall(r"(?m)^\w++ *+[:=] *+[-\w]", text)) < 3


def parse(text: str, root: Kind, may_wrap: bool) -> Node:
    separator, rows = _rows(text)
    for title, following in pairwise(rows[:8]):
        if _is_title(title, following):
            title.cells[:] = [separator.join(title.cells)]
        if title.has_numbers:
            break
    heading, body = _table(rows)
    header = heading.cells if heading else []
    is_split = separator == "," and len(body) > 1 and any(len(row.cells) > 1 for row in body)
    if is_split and all(_may_be_decimal(row.cells) for row in body):
        if len(header) == 1:
            body = [_Row(row.line, [",".join(row.cells)]) for row in body]
        elif not header and (row := next((row for row in body if len(row.cells) > 1), None)):
            cause = (
                f"{quoted(','.join(row.cells))} may be one number or two; write 1.5 for 1,5, or use brackets"
            )
            raise ReadError(cause, row.line)
    if separator == ";" and not header and not text.lstrip().startswith("sep="):
        cells = [cell for row in body for cell in row.cells if cell]
        if len(cells) > 1 and all("," in cell for cell in cells):
            cause = "“;” is ambiguous here; put commas between values, 1.5 for 1,5, and each row in brackets"
            raise ReadError(cause, body[0].line)
    _check_points(body)
    leaves = _leaves(body, header, separator == "," and may_wrap)
    if all(len(row.cells) == 1 for row in body):
        _check_gaps([heading, *body] if heading and _value_columns(header) else body)
    return leaves[0] if len(leaves) == 1 else Node(root, tuple(leaves))


def _rows(text: str) -> tuple[str, list[_Row]]:
    """The separator, and the rows that are not empty."""
    lines = re.split(r"\r\n?|\n", re.sub(rf"(?<![^\s]){COMMENT}", "", text))
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?[,;]*', lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        sample = [line for line in lines[:50] + lines[-50:] if re.search(r'(?:^|[\t;,])[ "]*-?\d', line)]
        separator = next((mark for mark in "\t;" if any(mark in line for line in sample)), ",")
    rows = []
    for index, line in enumerate(lines):
        if index % REPORT_EVERY == 0:
            report("Reading", index / len(lines))
        try:
            cells = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
        except (csv.Error, ValueError, TypeError):
            raise ReadError("this line cannot be split into cells", index + 1) from None
        cells = [cell.strip().strip("\u200b") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(_Row(index + 1, cells))
    return separator, rows


def _table(rows: list[_Row]) -> tuple[_Row | None, list[_Row]]:
    """The header, if any, and the rows of leaves, without titles and captions."""
    first = next((index for index, row in enumerate(rows) if row.has_numbers), None)
    if first is None:
        raise ReadError("there is no tree in this text; a tree looks like [[3, 5], [2, 9]]", 1)
    for line, cells in rows[:first]:
        if column := next((cell for cell in cells if letters(cell) in _STRUCTURE), None):
            cause = f"a table with a column {quoted(column)} is not read; write lines such as a: b, c and b=3"
            raise ReadError(cause, line)
    # Whatever stands under the heading “value” is a leaf, even if it is no number.
    first = next((i + 1 for i in reversed(range(first)) if _value_columns(rows[i].cells)), first)
    end = next(index for index in range(len(rows), 0, -1) if rows[index - 1].has_numbers)
    for row in rows[:first] + rows[end:]:
        _check_title(row.cells[0], row.line)
    if end < len(rows) and rows[end].line == rows[end - 1].line + 1:
        # Straight after the numbers, one word is more likely a typo than a caption.
        after = "".join(rows[end].cells)
        end += " " not in after or after[0].isdigit()
    return rows[first - 1] if first else None, rows[first:end]


def _check_title(cell: str, line: int) -> None:
    if _STRAY_VALUE.fullmatch(cell):
        raise ReadError(f"{quoted(cell)} may be a leaf or a title; leave only its number, or remove it", line)


def _value_columns(header: list[str]) -> list[int]:
    return [index for index, cell in enumerate(header) if field_named_by(cell) == "value"]


def _check_points(body: list[_Row]) -> None:
    """Where commas mark decimals, a point may mark thousands."""
    if any("," in cell for row in body for cell in row.cells if _DECIMAL.fullmatch(cell)):
        for line, cells in body:
            if cell := next((cell for cell in cells if re.fullmatch(r"[-−]?\d+\.\d{3}", cell)), None):
                raise ReadError(f"the point in {quoted(cell)} may mark thousands or decimals", line)


def _check_gaps(rows: list[_Row]) -> None:
    """In a single column, an empty line is also an empty cell."""
    gap = next((row.line + 1 for row, below in pairwise(rows) if below.line > row.line + 1), None)
    if gap:
        warnings.warn(f"line {gap}: no value is here, so no leaf is made", InputWarning, stacklevel=2)


def _is_title(row: _Row, following: _Row) -> bool:
    """Whether the row is a title such as `Week 3, 2024`, though its last cell is a number."""
    is_apart = following.line > row.line + 1 or not following.has_numbers
    return is_apart and len(row.cells) == 2 and bool(re.match(r"[^\W\d]\w+:? ", row.cells[0]))


def _may_be_decimal(cells: list[str]) -> bool:
    return "," not in cells[0] and bool(_DECIMAL.fullmatch(",".join(cells)))


def _leaves(body: list[_Row], header: list[str], may_wrap: bool) -> list[Node]:
    if not body[0].cells[0]:
        margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in body)
        body, header = [_Row(row.line, row.cells[margin:]) for row in body], header[margin:]
    width = max(len(row.cells) for row in body)
    named = _value_columns(header)
    first = body[0].cells[0]
    if len(body) == 1 and not (len(named) == 1 and len(header) == width > 1):
        is_titled = width > 2 and len(first) > 1 and not _NUMERIC.match(first)
        if is_titled:
            _check_title(first, body[0].line)
        return _spaced(body[0]) if width == 1 else _cells([_Row(body[0].line, body[0].cells[is_titled:])])
    if width == 1 and not any(" " in row.cells[0] for row in body):
        return _cells(body)
    if width == 1:
        rows = [_spaced(row) for row in body]
        if may_wrap and not _are_counted([str(row[0].value) for row in rows[:3]]):
            return [node for row in rows for node in row]
        raise ReadError(_GRID, body[1].line)
    if len(named) == 1 or (width == 2 and not any(_NUMERIC.match(row.cells[0]) for row in body)):
        return _column(body, named[0] if named else 1)
    if may_wrap and not header and not _are_counted([row.cells[0] for row in body[:3]]):
        return _cells(body)
    raise ReadError(_GRID, body[1].line)


def _are_counted(column: list[str]) -> bool:
    return column in (["0", "1", "2"], ["1", "2", "3"])


def _spaced(row: _Row) -> list[Node]:
    """The leaves of a row that spaces alone divide."""
    (cell,) = row.cells
    if " " not in cell or "," in cell:
        return [_leaf(cell, row.line)]
    try:
        tree = bracket.parse(cell)
    except ReadError as error:
        raise ReadError(error.cause, row.line) from None
    return list(tree.children or [tree])


def _column(body: list[_Row], column: int) -> list[Node]:
    """The leaves in one column, each named by the first text in its row unless those repeat."""
    leaves = []
    for line, cells in body:
        name = next((c for i, c in enumerate(cells) if i != column and c and not _NUMERIC.match(c)), None)
        if name and letters(name) in _SUMMARIES:
            raise ReadError(f"{quoted(name)} looks like a summary, not a leaf; remove its row", line)
        leaves.append(_leaf(cells[column] if column < len(cells) else "", line).replace(label=name))
        if len(leaves) % REPORT_EVERY == 0:
            report("Reading", len(leaves) / len(body))
    names = [node.label for node in leaves]
    are_remarks = len(set(names)) < len(names)
    return [node.replace(label=None) for node in leaves] if are_remarks else leaves


def _cells(rows: list[_Row]) -> list[Node]:
    known: dict[str, Node] = {}
    leaves = []
    for line, cells in rows:
        for cell in cells:
            if cell not in known:
                known[cell] = _leaf(cell, line)
            leaves.append(known[cell])
            if len(leaves) % 1024 == 0:
                report("Reading")
    return leaves


def _leaf(cell: str, line: int) -> Node:
    if not cell:
        raise ReadError("a cell among the leaves is empty; a value is missing", line)
    if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", cell):
        raise ReadError(
            f"the comma in {quoted(cell)} may mark thousands or decimals; write 1500 or 1.5", line
        )
    value = number(cell.removeprefix("'").replace(",", "."))
    if value is None:
        raise ReadError(f"{quoted(cell)} is not a number", line)
    return leaf(value)
