"""A quiz's key.csv: how it is written, and how the problems that it lists are read again."""

import re
from collections.abc import Mapping
from pathlib import Path

from treeviz.formats import read_file
from treeviz.formats.cells.columns import read_table
from treeviz.formats.common.messages import quoted
from treeviz.practice.requirements import MOST_LEAVES, MOST_LEVELS
from treeviz.practice.solution import Problem
from treeviz.search.options import Options
from treeviz.tree.errors import ReadError, TreevizError
from treeviz.tree.node import Node
from treeviz.tree.progress import counted
from treeviz.tree.values import exact

KEY = "key.csv"


def numbers(problems: int) -> list[str]:
    """The problems' numbers on the sheets and in file names. They are of one length, so that they sort."""
    return [f"{number:0{max(2, len(str(problems)))}}" for number in range(1, problems + 1)]


def problem_number(cell: str) -> int:
    """The number in `7`, `07`, `Problem 7` and the like; otherwise 0, which no problem has."""
    match = re.fullmatch(r"(?i)(?:problem|question|no\.?|[pq#'])? ?(\d{1,6})(?:[.,]0*|\.treeviz)?", cell)
    return int(match[1]) if match else 0


def write_key(problems: Mapping[str, Problem]) -> bytes:
    rows = ["problem,value,best_move,skipped_leaves,read,skipped\n"]
    for name, each in problems.items():
        result = f"{exact(each.trace.visit.value)},{each.best_move},{len(each.skipped)}"
        rows.append(f"{name},{result},{each.listed(each.read)},{each.listed(each.skipped)}\n")
    return "".join(rows).encode()


def read_problems(folder: Path) -> dict[int, Problem]:
    """Each is checked against the key, since a file that was edited is no longer what the students saw."""
    if not (folder / KEY).is_file():
        raise TreevizError(f"{folder} is not the folder of a quiz: it has no {KEY}")
    table = read_table(folder / KEY, dict.fromkeys(("problem", "value", "skipped_leaves"), ()))
    if not table.rows:
        raise TreevizError(f"{folder / KEY} lists no problem")
    files = {problem_number(path.name): path for path in folder.glob("[0-9]*.treeviz")}
    problems = {}
    for row in counted("Reading the problems", table.rows):
        name, *key = (table.cell(row, column) for column in table.places)
        if not (number := problem_number(name)) or number not in files:
            raise TreevizError(
                f"{folder / KEY}: line {row.line}: problem {quoted(name)} has no .treeviz file"
            )
        problem = _read_problem(files[number])
        if not problem or key != [exact(problem.trace.visit.value), str(len(problem.skipped))]:
            raise TreevizError(
                f"{files[number]} no longer agrees with line {row.line} of {KEY}; "
                "set the quiz again, with the same seed and options"
            )
        problems[number] = problem
    return problems


def _read_problem(path: Path) -> Problem | None:
    """Only the convention is kept. Any other option was saved from the window, and is not the sheet's."""
    try:
        document = read_file(path)
    except ReadError as error:
        raise TreevizError(f"{path}: {error}") from None
    tree = document.source
    if not isinstance(tree, Node) or not 1 <= tree.height <= MOST_LEVELS or tree.leaves > MOST_LEAVES:
        return None
    return Problem(document._replace(options=Options(convention=document.options.convention)).search())
