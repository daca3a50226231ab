"""A chart or a table as a file."""

import csv
import io
from fractions import Fraction
from pathlib import Path

from treeviz import render
from treeviz.atomic import write_atomically
from treeviz.comparison.sheet import Summary
from treeviz.diagram.theme import Theme
from treeviz.tree.errors import TreevizError

TITLES = {suffix: each.title for suffix, each in render.RENDERERS.items() if each.still and suffix != ".gv"}
TITLES[".csv"] = "Table for a spreadsheet"


def check_format(path: Path) -> None:
    if path.suffix.lower() not in TITLES:
        raise TreevizError(f"cannot write {path}: its name must end in one of {', '.join(TITLES)}")


def export(summary: Summary, path: Path, theme: Theme, transparent: bool = False) -> None:
    check_format(path)
    if path.suffix.lower() == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows(map(_field, record) for record in summary.records())
        data = text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for Windows-1252
    else:
        data = render.render(summary.sheet(summary.widths[1]).drawing(), path.suffix, theme, transparent)
    write_atomically(path, data)


def _field(content: object) -> object:
    """A spreadsheet would run a move called `=A1` as a formula, and read 1/3 as a date."""
    if isinstance(content, str):
        return f"'{content}" if content.startswith(("=", "+", "-", "@")) else content
    return float(content) if isinstance(content, Fraction) else content
