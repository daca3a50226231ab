"""`treeviz export --compare` and `--by-depth`: a chart or a table in place of the tree."""

import argparse
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from treeviz.document import Document
from treeviz.runtime import room_for_a_tree
from treeviz.tree.errors import InputWarning


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("in place of the tree, as a picture or .csv")
    add = group.add_mutually_exclusive_group().add_argument
    add("--compare", action="store_true", help="chart the leaves read, and the depth reached, by each search")
    add("--by-depth", action="store_true", help="tabulate the value and the best move at each depth")


def write(document: Document, path: Path, compare: bool, look: Mapping[str, Any]) -> None:
    """`look` holds the options for pictures that were given."""
    from treeviz.comparison.chart import Chart
    from treeviz.comparison.export import check_format, export
    from treeviz.comparison.table import DepthTable

    check_format(path)
    used = () if path.suffix.lower() == ".csv" else ("theme", "transparent")
    if unused := [f"--{name.replace('_', '-')}" for name in look if name not in used]:
        message = f"{path.name} is not changed by {' and '.join(unused)}"
        warnings.warn(message, InputWarning, stacklevel=1)
    style = document.style._replace(theme=look.get("theme", document.style.theme))
    with room_for_a_tree():
        summary = Chart.of(document) if compare else DepthTable.of(document)
    export(summary, path, style.theme_on("light"), "transparent" in look)
