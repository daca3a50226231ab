"""Finds the titles, settings and comments that stand around a tree, outside all of its brackets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treeviz.formats.common.tokens import COMMENT, QUOTED, without_prose

_WINDOW = 16_384  # characters at either end of a long text
_CODE = re.compile(rf"(?:{QUOTED}|(?!{COMMENT}).)*+")
_ROOT_NAME = re.compile(rf"\s*+(?:{QUOTED}) *+(?:[\[~=]|max|min|chance)")


class Margin(NamedTuple):
    """A line at `start`: all of its `code`, the `words` before any list, and a `comment` outside them."""

    start: int
    code: str
    words: str
    comment: str


def margins(text: str) -> Iterator[Margin]:
    yield from _outside(text, 0, _WINDOW)
    if len(text) > _WINDOW:
        tail = max(text.rfind("]") + 1, text.rfind("}") + 1, len(text) - _WINDOW, _WINDOW)
        yield from _outside(text, tail, len(text))


def _outside(text: str, start: int, end: int) -> Iterator[Margin]:
    depth = 0
    for line in re.compile(r"[^\r\n]++").finditer(text, start, end):
        code = found[0] if (found := _CODE.match(line[0])) else ""
        marks = without_prose(code).rstrip()
        after = max(depth + sum(map(marks.count, "[({")) - sum(map(marks.count, "])}")), 0)
        opens_the_root = (depth, after) == (0, 1) and marks.endswith(("[", "(", "{"))
        words = "" if depth or _ROOT_NAME.match(code) else re.split(r"(?<=[\[{])", code, maxsplit=1)[0]
        comment = line[0][len(code) :] if after == 0 or opens_the_root else ""
        if words or comment:
            yield Margin(line.start(), "" if depth else code, words, comment)
        depth = after
