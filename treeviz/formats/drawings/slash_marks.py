"""Splits one row of a tree that is drawn with slashes into words and strokes, each with its columns."""

import re
from bisect import bisect
from typing import NamedTuple

from treeviz.formats.drawings.sketch import Item, valued

_ARM = r"(?:[_¯‾]++|[.+]?(?<!-)-{2,}+(?!\d)(?:\+-*+)*+\.?)"
_GROUP = r"[(\[{][^()\[\]{}|\\]{0,80}+[)\]}]"
_WORD = rf"(?:{_GROUP}|(?<=\w)[/_](?=[^\W_])|(?!--(?!\d))[^\s/|\\_¯‾])++"
_NAMED = rf"(?:(?=[^\W\d]){_WORD} (?=[(\[])|(?=[^\W\d]){_WORD}(?: = |(?<=[:=]) (?=[-+−]?\d)))"
TOKEN = re.compile(
    rf"{_ARM}?+(?P<text>[/|\\]|{_NAMED}?{_WORD}(?: [(\[](?i:max|min|pruned)[)\]])?){_ARM}?+|{_ARM}"
)
NOTE = r"(?<=\s)(?:←|<-|<=+ |# |// ?(?=[^\W\d]))"
SLANT = {"/": 1, "|": 0, "\\": -1}  # where a stroke's upper end lies, in columns to its right


class Mark(NamedTuple):
    """A word or a stroke with its arms. `item` is the word's node, or the node that the stroke comes from."""

    text: str
    start: int
    end: int
    item: Item
    label: str | None = None

    @property
    def is_stroke(self) -> bool:
        return self.text in SLANT

    @property
    def is_open(self) -> bool:
        """Whether something must follow below."""
        return self.is_stroke or not valued(self.item.text)

    def distance(self, column: float) -> float:
        return max(self.start - column, column - self.end + 1, 0)


def marks_in(number: int, line: str) -> list[Mark]:
    """The words and strokes of a row, up to any arrow or comment."""
    tokens = TOKEN.finditer(re.split(NOTE, line, maxsplit=1)[0])
    texts = [(token["text"].rstrip(","), token.span()) for token in tokens if token["text"]]
    return [Mark(text, *span, Item(text, number)) for text, span in texts]


def phrases(marks: list[Mark]) -> list[Mark]:
    """The marks, with the words that only one space parts taken together."""
    runs: list[list[Mark]] = []
    for mark in marks:
        if not runs or mark.start - runs[-1][-1].end > 1 or runs[-1][-1].is_stroke or mark.is_stroke:
            runs.append([])
        runs[-1].append(mark)
    texts = [" ".join(mark.text for mark in run) for run in runs]
    return [
        Mark(text, run[0].start, run[-1].end, Item(text, run[0].item.line))
        for text, run in zip(texts, runs, strict=True)
    ]


def is_margin(words: str, from_the_nodes: str) -> bool:
    """Whether words beside a row's nodes are a note: set apart from them, and no value or branch."""
    if not words.strip() or re.match(rf"\s++{NOTE}", words):
        return True
    is_apart = re.match(r"  | ?[:>→]", from_the_nodes)
    return bool(is_apart and re.match(r"[^\w/\\]*+[^\W\d_]{2}", words) and "\\" not in words)


def nearest(marks: list[Mark], column: float, reach: float) -> Mark | None:
    """The mark within `reach` of a column, if no other is nearly as close."""
    index = bisect(marks, column, key=lambda mark: mark.start)
    near = sorted(marks[max(index - 1, 0) : index + 1], key=lambda mark: mark.distance(column))
    if not near or near[0].distance(column) > reach:
        return None
    return near[0] if len(near) == 1 or near[1].distance(column) > 2 * near[0].distance(column) else None
