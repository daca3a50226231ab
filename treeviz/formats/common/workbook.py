"""An Excel workbook as tab-separated text, in which each line has the number of its row."""

import re
import warnings
from io import BytesIO
from typing import Any

from treeviz.formats.common.messages import quoted, warn
from treeviz.tree.errors import LimitError, ReadError
from treeviz.tree.progress import REPORT_EVERY, report

_MOST_BYTES = 20_000_000  # unpacked
_MOST_CELLS = 2_000_000  # with the empty ones before and between the others
_DAMAGED = "this workbook is damaged; open it in a spreadsheet and save it again"

_Cells = dict[tuple[int, int], tuple[str, Any]]
"""By row and column: openpyxl's type, such as `n` for a number or `f` for a formula, and the content."""


def is_workbook(data: bytes) -> bool:
    """Also true of a damaged one, since a zip archive names its parts in plain bytes."""
    return data.startswith(b"PK\x03\x04") and bool(re.search(rb"xl/(?:workbook|worksheets/\w++)\.xml", data))


def text_of(data: bytes) -> str:
    """The sheet that was open when the workbook was saved, or else the first that holds numbers."""
    sheets = _sheets(data, formulas=True)
    filled = [name for name, cells in sheets.items() if cells]
    if not filled:
        raise ReadError("this workbook is empty")
    with_numbers = (name for name in filled if any(kind in "nf" for kind, _ in sheets[name].values()))
    name = next(with_numbers, filled[0])
    if len(filled) > 1:
        others = ", ".join(quoted(other) for other in filled[:10] if other != name)
        warn(f"only the sheet {quoted(name)} is read, and not {others}; to read another, save with it open")
    cells = sheets[name]
    if formulas := [place for place, (kind, _) in cells.items() if kind == "f"]:
        cells = _sheets(data, formulas=False)[name]
        _check_results(cells, formulas)
    height, width = map(max, zip(*cells, strict=True))
    _check_size(height * width)
    rows = [[""] * width for _ in range(height)]
    for (row, column), (_, value) in cells.items():
        rows[row - 1][column - 1] = _spelled(value)
    return "".join("\t".join(row) + "\n" for row in rows)


def _check_results(cells: _Cells, formulas: list[tuple[int, int]]) -> None:
    """Formulas are not worked out here, so the results that were saved with them must serve."""
    advice = "open the workbook in a spreadsheet and save it again"
    if lacking := next((place for place in formulas if place not in cells), None):
        raise ReadError(f"the formula in column {lacking[1]} has no saved result; {advice}", lacking[0])
    if all(cells[place][1] == 0 for place in formulas):  # as some libraries write them
        warn(f"every formula’s saved result is 0; if they were never worked out, {advice}", formulas[0][0])


def _sheets(data: bytes, formulas: bool) -> dict[str, _Cells]:
    """The open one comes first, and a hidden one is empty."""
    import zipfile

    import openpyxl

    sheets: dict[str, _Cells] = {}
    seen = 0
    try:
        if sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist()) > _MOST_BYTES:
            raise LimitError(
                f"unpacked, the workbook is past the limit of {_MOST_BYTES // 10**6} MB", "save it as CSV"
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(
                BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
            )
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                cells = sheets[sheet.title] = {}
                sheet.reset_dimensions()  # some programs state too few rows
                for number, row in enumerate(sheet.iter_rows() if sheet.sheet_state == "visible" else (), 1):
                    _check_size(seen := seen + len(row) + 1)
                    if number % REPORT_EVERY == 0:
                        report("Reading")
                    for column, cell in enumerate(row, 1):
                        if cell.value is not None or cell.data_type == "str":  # a formula may give ""
                            cells[number, column] = cell.data_type, cell.value
    except LimitError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own checks through
        raise ReadError(_DAMAGED) from error
    return sheets


def _check_size(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise LimitError(
            f"the workbook is past the limit of {_MOST_CELLS:,} cells", "clear those far from the table"
        )


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3
    text = "" if value is None else " ".join(str(value).removesuffix(" 00:00:00").splitlines())
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;|\t(\[{<#]', text) else text
