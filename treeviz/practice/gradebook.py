"""Marks a class's answers to a quiz."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from treeviz.atomic import write_atomically
from treeviz.formats.cells.columns import Table, read_table
from treeviz.formats.cells.rows import Row
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.spreadsheet import csv_bytes
from treeviz.practice.key import KEY, problem_number, read_problems
from treeviz.practice.responses import read_solution
from treeviz.practice.scores import NO_ANSWER, Score, score
from treeviz.practice.solution import OUT_OF, Problem
from treeviz.tree.errors import TreevizError
from treeviz.tree.progress import counted
from treeviz.tree.text import count

_HEADINGS = {
    "student": ("studentnumber", "studentid", "id", "studentname", "name"),
    "problem": ("problemnumber", "problemno", "question"),
    "value": ("rootvalue", "valueofa"),
    "best_move": ("move", "maxsbestmoveisto", "minsbestmoveisto"),
    "skipped": ("skippedleaves", "leavesskipped", "leavesskippedbyname", "pruned"),
}
_LEAVES = re.compile(r"(?i)(?:l\d+\W*)+")


class Entry(NamedTuple):
    """One row of the answers. If it is not marked, it has no `score` and `remark` says why."""

    line: int
    student: str
    problem: str
    score: Score | None
    remark: str = ""

    def record(self) -> tuple[object, ...]:
        if self.score is None:
            return self.student, self.problem, "", OUT_OF, f"Not marked: line {self.line}: {self.remark}."
        comment = f"{self.score.comment} {self.remark}".strip()
        return self.student, self.problem, self.score.points, OUT_OF, comment


class Gradebook(NamedTuple):
    path: Path
    entries: list[Entry]

    def __str__(self) -> str:
        scores = [entry.score for entry in self.entries if entry.score]
        lines = [f"Marked {len(scores):,} of {count(len(self.entries), 'row')}, and wrote {self.path}."]
        if unmarked := len(self.entries) - len(scores):
            lines.append(f"Not marked, and left without points: {count(unmarked, 'row')}.")
        if scores:
            mean = sum(each.points for each in scores) / len(scores)
            right = sum(not each.mistake for each in scores)
            lines.append(f"Mean: {mean:.1f} of {OUT_OF} points. Wholly right: {right:,}.")
        if mistakes := Counter(each.mistake for each in scores if each.mistake).most_common():
            lines += ["Commonest mistakes:", *(f"{number:>6,}  {name}" for name, number in mistakes)]
        return "\n".join(lines)


def mark_quiz(folder: Path, answers: Path, output: Path) -> Gradebook:
    """Each row gives a row of `output`. One that is not marked also gives a warning."""
    if output.suffix.lower() != ".csv":
        raise TreevizError(f"cannot write {output}: its name must end in .csv")
    problems, table = read_problems(folder), read_table(answers, _HEADINGS)
    if output.exists() and any(map(output.samefile, (answers, folder / KEY))):
        raise TreevizError(f"cannot write {output}: the marks would replace the answers or the key")
    if not table.rows:
        raise TreevizError(f"{answers}: there are no answers under the header")
    entries = _marked_once([_entry(table, row, problems) for row in counted("Marking", table.rows)])
    for entry in entries:
        if entry.score is None:
            warn(f"not marked: {entry.remark}", entry.line)
        elif entry.score is NO_ANSWER:  # which may also be a row that was cut short
            warn(f"{quoted(entry.student)} gives no answer, and gets 0 points", entry.line)
    header = "student", "problem", "points", "out_of", "comment"
    write_atomically(output, csv_bytes([header, *(entry.record() for entry in entries)]))
    return Gradebook(output, entries)


def _entry(table: Table, row: Row, problems: dict[int, Problem]) -> Entry:
    row = _with_leaves_joined(table, row)
    student, number, *answers = (table.cell(row, name) for name in _HEADINGS)
    try:
        if len(row.cells) > table.width:
            raise TreevizError(f"the row has {len(row.cells)} cells, and the header {table.width}")
        if not student:
            raise TreevizError("no student is named")
        if not (problem := problems.get(problem_number(number))):
            raise TreevizError(f"the quiz has problems 1 to {max(problems)}, and no problem {quoted(number)}")
        return Entry(row.line, student, number, score(problem, read_solution(problem, *answers)))
    except TreevizError as error:
        return Entry(row.line, student, number, None, str(error))


def _with_leaves_joined(table: Table, row: Row) -> Row:
    """A list of leaves that was typed without quotation marks runs over into the next cells."""
    cells, at = list(row.cells), table.places["skipped"]
    if at == table.width - 1:
        return row._replace(cells=[*cells[:at], " ".join(cells[at:])])
    # The cell of a student or a move may hold a name like a leaf's, and is taken only from too long a row.
    is_free = at + 1 not in (table.places["student"], table.places["best_move"])
    while cells[at + 1 :] and _LEAVES.fullmatch(cells[at + 1]) and (is_free or len(cells) > table.width):
        cells[at : at + 2] = [f"{cells[at]} {cells[at + 1]}"]
    return row._replace(cells=cells)


def _marked_once(entries: list[Entry]) -> list[Entry]:
    """Of a student's rows for one problem only the first gets points, so that a total counts it once."""
    firsts: dict[tuple[str, int], int] = {}
    for index, entry in enumerate(entries):
        if entry.score is None:
            continue
        student = " ".join(entry.student.casefold().split())
        at = firsts.setdefault((student, problem_number(entry.problem)), index)
        if at != index:
            remark = (
                f"{quoted(entry.student)} has answered this problem on line {entries[at].line} already; "
                f"this row would get {entry.score.points} of {OUT_OF}"
            )
            entries[index] = entry._replace(score=None, remark=remark)
            entries[at] = entries[at]._replace(remark=f"Line {entry.line} answers this problem again.")
    return entries
