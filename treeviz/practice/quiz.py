"""A quiz as a folder: the problems, their sheets and their key."""

import contextlib
import re
from collections.abc import Iterator
from itertools import count as counting
from pathlib import Path
from typing import NamedTuple

from treeviz.atomic import staged
from treeviz.diagram.picture import Drawing
from treeviz.diagram.theme import THEMES
from treeviz.document import Document
from treeviz.formats import native
from treeviz.practice import sheets
from treeviz.practice.problems import problems
from treeviz.practice.requirements import Requirements
from treeviz.render.pictures import pdf_pages
from treeviz.search.options import Options
from treeviz.search.trace import Trace
from treeviz.tree.errors import TreevizError, os_cause
from treeviz.tree.progress import report
from treeviz.tree.values import count, exact

_KEY = "key.csv"


class Quiz(NamedTuple):
    """A quiz that was written. `earlier` is the subfolder to which a previous quiz was moved, if any."""

    folder: Path
    traces: list[Trace]
    paper: str
    earlier: Path | None

    def __str__(self) -> str:
        leaves = _span([trace.tree.leaves for trace in self.traces])
        skipped = _span([_skipped(trace) for trace in self.traces])
        moved = f" The files that were there are now in {self.earlier.name}." if self.earlier else ""
        return (
            f"Wrote {count(len(self.traces), 'problem')} to {self.folder}, for {self.paper} paper: "
            f"{leaves} leaves, {skipped} of them skipped.{moved}"
        )


def searched_problems(requirements: Requirements, number: int, seed: int) -> list[Trace]:
    options = Options(convention=requirements.convention)
    return [Trace(tree, options) for tree in problems(requirements, number, seed)]


def write_quiz(folder: Path, requirements: Requirements, number: int, seed: int) -> Quiz:
    """Nothing is written before everything is ready, and no file is overwritten."""
    requirements.check(number)
    with _explaining_os_errors(folder):
        if not (nearest := next(each for each in (folder, *folder.parents) if each.exists())).is_dir():
            raise TreevizError(f"cannot write the quiz to {folder}: {nearest} is a file, not a folder")
    traces = searched_problems(requirements, number, seed)
    numbered = {f"{index:0{max(2, len(str(number)))}}": trace for index, trace in enumerate(traces, 1)}
    paper = sheets.paper_for(traces)
    files, rows = {}, ["problem,value,best_move,skipped_leaves\n"]
    blanks: list[Drawing] = []
    worked: list[Drawing] = []
    for name, trace in numbered.items():
        report("Laying out", len(blanks) / number)
        files[f"{name}.treeviz"] = native.dump(as_document(trace)).encode()
        move = sheets.best_move(trace).replace("−", "-")
        rows.append(f"{name},{exact(trace.visit.value)},{move},{_skipped(trace)}\n")
        blanks.append(sheets.sheet(trace, name, paper))
        worked.append(sheets.worked(trace, name, paper, seed))
    files["sheets.pdf"] = pdf_pages(blanks, THEMES["print"])
    files["key.pdf"] = pdf_pages(worked, THEMES["print"])
    files[_KEY] = "".join(rows).encode()
    report("Writing")  # a cancellation here leaves no empty folder
    with _explaining_os_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with staged(folder, files) as temporary:
            earlier = _move_earlier_quiz(folder, files)
            for name in files:
                (temporary / name).replace(folder / name)
    return Quiz(folder, traces, paper, earlier)


def as_document(trace: Trace) -> Document:
    """The tree with the root's children labelled as in the key, so that `solve --json` names them alike."""
    first = map(trace.root.child, range(len(trace.tree.children)))
    named = tuple(each.node.replace(label=trace.names.of(each)) for each in first)
    return Document(trace.tree.replace(children=named), trace.options)


def _move_earlier_quiz(folder: Path, files: dict[str, bytes]) -> Path | None:
    """Move an earlier quiz aside as a whole, so that its key stays with its problems."""
    was_quiz = (folder / _KEY).exists()
    old = [
        path
        for path in folder.iterdir()
        if path.name.lower() in files or (was_quiz and re.fullmatch(r"\d{2,3}\.treeviz", path.name))
    ]
    if all(path.is_file() and path.read_bytes() == files.get(path.name) for path in old):
        return None
    earlier = next(path for n in counting(1) if not (path := folder / f"earlier-{n}").exists())
    earlier.mkdir()
    for path in old:
        path.rename(earlier / path.name)
    return earlier


@contextlib.contextmanager
def _explaining_os_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TreevizError(f"cannot write the quiz to {folder}: {os_cause(error)}") from error


def _skipped(trace: Trace) -> int:
    return trace.tree.leaves - trace.visit.read


def _span(numbers: list[int]) -> str:
    return f"{min(numbers)} to {max(numbers)}" if min(numbers) < max(numbers) else str(numbers[0])
