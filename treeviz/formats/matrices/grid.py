"""Splits a spreadsheet's text into cells, whatever separates them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from treeviz.formats.common.tokens import COMMENT
from treeviz.formats.matrices.cells import Row
from treeviz.matrix.game import MAX_SIDE, too_large
from treeviz.tree.errors import ReadError

_SEPARATORS = "\t;|, "  # of two that fit equally well, the earlier is taken
_MOST_ROWS = 2 * MAX_SIDE  # with titles and captions
_NUMERIC = re.compile(
    r"(?i)'?[-+−–(]*+[$€£]?[-−]?[.,]?\d(?:[-+\d.,/'’\xa0\u202f]|e[-+]?\d)*+ ?[%$€£)]?"
    r"|[-+−–]?(?:∞|inf|infinity)|nan|n/a|#[A-Z/0]++[!?]?"
)


def looks_numeric(cell: str) -> bool:
    """Whether a payoff was meant, even if it is not a sound one."""
    return bool(_NUMERIC.fullmatch(cell))


def split(text: str) -> tuple[str, list[Row]]:
    """The separator, and the rows that are not empty, without the empty cells at their ends."""
    # A comment and a Markdown table's rule are blanked, so that every line keeps its number.
    text = re.sub(rf"(?m)^ *+(?:(?!#[,;\t]|#\d+[,;\t]){COMMENT}|(?=.*---)[-|: ]++$)", "", text)
    if declared := re.match(r'(?i)"?sep=([^"\n])"?[,;]*+(?=\n)', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text)
    if separator == " ":
        text = re.sub(r"[^\S\n]", " ", text)
        if "\n" not in text.strip():
            text = text.replace(";", "\n")  # rows as they are typed on a command line
    rows = []
    for row in _rows(text.split("\n"), separator):
        rows.append(row)
        if len(rows) > _MOST_ROWS or len(row.cells) > _MOST_ROWS:
            raise too_large()
    return separator, rows


def _separator(text: str) -> str:
    sample = [line[0][:2_000] for line in islice(re.finditer(r"(?m)^.*?\d.*", text), 50)]
    # The space in a name such as “Plan 1” separates nothing where the line has a better mark.
    spaced = [line for line in sample if not re.search(r"[\t;|]|(?<!\d),|,(?!\d)|,[\d.]++,", line)]
    votes = {
        mark: sum(_is_data(line, mark) for line in (spaced if mark == " " else sample))
        for mark in _SEPARATORS
    }
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    if any(_is_data(line, " ") for line in sample):
        return " "
    return next((mark for mark in _SEPARATORS[:-1] if any(mark in line for line in sample)), ",")


def _is_data(line: str, separator: str) -> bool:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return any(looks_numeric(cell.strip()) for cell in cells[1:])


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    trimmed = (line.strip(" ") + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A name may hold a line end, but an open quotation would swallow the rows after it.
            if any("\n" in cell and re.search(rf"{re.escape(separator)}[-\d]|\n\Z", cell) for cell in cells):
                raise ReadError("a quotation mark is never closed", line)
            if any(cells):
                cells = [cell.strip().strip("\u200b\ufeff") for cell in cells]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise ReadError("this line cannot be split into cells", line) from None
