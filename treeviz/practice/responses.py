"""Reads what a student wrote in the cells of one row. What is unclear is refused, and never guessed."""

import re
import unicodedata
from itertools import pairwise, permutations

from treeviz.formats.common.messages import quoted
from treeviz.practice.solution import Problem, Solution
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import Path
from treeviz.tree.values import Value, parse_value

_NOTHING = re.compile(r"[-_/.∅ (){}\[\]]*|\(?(?:none|nothing|no leaves|nil|null|n/a|na)(?: skipped)?[.)]?")
_FILLERS = {"and", "to", "the", "leaf", "leaves", "node", "move"}
_RANGE = re.compile(r"(?<![\w-])l(\d{1,3}) ?(?:-|\.\.+|to|through) ?l?(\d{1,3})(?!\w| ?-)")


def read_solution(problem: Problem, value: str, move: str, skipped: str) -> Solution:
    return Solution(_value(value), _move(problem, move), _skipped(problem, skipped))


def _plain(cell: str) -> str:
    """An apostrophe in front is how a spreadsheet is told to keep a cell as text."""
    text = re.sub("[−–—‐‑]", "-", unicodedata.normalize("NFKC", cell).casefold())
    return re.sub(r"\bl ?0*(?=\d)", "l", " ".join(text.split()).removeprefix("'"))


def _value(cell: str) -> Value | None:
    if _NOTHING.fullmatch(text := _plain(cell)):
        return None
    try:
        return parse_value(re.sub(r",(?=\d\d?$)", ".", re.sub(r"^[a-z]* ?= ?|(?<=-) ", "", text)))
    except TreevizError:
        raise TreevizError(f"the value {quoted(cell)} is not a number") from None


def _move(problem: Problem, cell: str) -> Path | None:
    if _NOTHING.fullmatch(text := _plain(cell)):
        return None
    text = re.sub(r"(?<=\w) ?\(-?\d+\)", "", text)  # its value, as in C (18)
    paths = _paths(problem, re.findall(r"[^\W\d_]+\d*|-?\d+", text), "the best move")
    if paths[1:] and all(below[:-1] == above != below for above, below in pairwise(paths)):  # as in A → C → H
        paths = [paths[paths[0] == ()]]
    if len(paths) != 1:
        raise TreevizError(f"the best move {quoted(cell)} is not the name of one node")
    return paths[0]


def _skipped(problem: Problem, cell: str) -> frozenset[Path] | int:
    text = _plain(cell)
    is_none = text == "0" or _NOTHING.fullmatch(text)
    if not problem.has_leaf_names:
        if not (is_none or re.fullmatch(r"\d{1,3}(\.0+)?", text)):
            raise TreevizError(
                f"this sheet names no leaves, so “skipped” is their number, not {quoted(cell)}"
            )
        return 0 if is_none else int(float(text))
    if is_none:
        return frozenset()
    # A dash may part two leaves or span a range, and the student gets the benefit of the doubt.
    spanned = _leaves(problem, _RANGE.sub(_spelled_out, text))
    parted = _leaves(
        problem, _RANGE.sub(lambda m: f"l{m[1]} l{m[2]}" if "-" in m[0] else _spelled_out(m), text)
    )
    return max(parted, spanned, key=problem.share_right)


def _spelled_out(span: re.Match[str]) -> str:
    first, last = int(span[1]), int(span[2])
    return " ".join(f"l{number}" for number in (first, *range(first + 1, last), last))


def _leaves(problem: Problem, text: str) -> frozenset[Path]:
    """An inner node stands for the leaves below it."""
    words = re.findall(r"[^\W\d_]+\d*|\d+", text)
    if number := next(filter(str.isdigit, words), None):
        raise TreevizError(
            f"under “skipped”, {quoted(number)} may be a count, a value or a leaf; write names, such as L3"
        )
    paths = set(_paths(problem, words, "the skipped leaf"))
    if not paths:
        raise TreevizError(f"under “skipped”, {quoted(text)} names no leaf")
    for upper, lower in permutations(sorted(paths), 2):
        if lower[: len(upper)] == upper:  # it may be the edge between the two
            raise TreevizError(
                f"under “skipped”, {problem.names[lower]} lies below {problem.names[upper]}; "
                "name the leaves alone"
            )
    return frozenset(leaf for leaf in problem.leaves for path in paths if leaf[: len(path)] == path)


def _paths(problem: Problem, words: list[str], what: str) -> list[Path]:
    known = {name.casefold(): path for path, name in reversed(problem.names.items())}
    if unknown := next((word for word in words if word not in known and word not in _FILLERS), None):
        raise TreevizError(f"{what} {quoted(unknown.upper())} is not on this problem's sheet")
    return [known[word] for word in words if word in known]
