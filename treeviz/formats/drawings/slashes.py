"""Reads a tree that is drawn downwards with `/`, `|` and `\\`, one row of the text after another.

Where a row has as many nodes as branches end above it, or as many fans of branches as nodes stand above it,
their order joins them. Otherwise their columns do, and where those leave a doubt the drawing is refused.
"""

import re
from bisect import bisect
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from treeviz.document import Document
from treeviz.formats.common.captions import moves_and_odds
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.probabilities import MOST_LOST_BY_ROUNDING
from treeviz.formats.common.titles import skip
from treeviz.formats.drawings.sketch import Item, document, lines_of, player_in, valued
from treeviz.tree.errors import ReadError
from treeviz.tree.node import Kind

_GLYPHS = str.maketrans("╱／┌╭↙╲＼┐╮↘│┬┼↓┴─", "/" * 5 + "\\" * 5 + "||||__")
_ARM = r"(?:[_¯‾]++|[.+]?(?<!-)-{2,}+(?!\d)(?:\+-*+)*+\.?)"
_GROUP = r"[(\[{][^()\[\]{}|\\]{0,80}+[)\]}]"
_WORD = rf"(?:{_GROUP}|(?<=\w)[/_](?=[^\W_])|(?!--(?!\d))[^\s/|\\_¯‾])++"
_NAMED = rf"(?:(?=[^\W\d]){_WORD} (?=[(\[])|(?=[^\W\d]){_WORD}(?: = |(?<=[:=]) (?=[-+−]?\d)))"
_TOKEN = re.compile(
    rf"{_ARM}?+(?P<text>[/|\\]|{_NAMED}?{_WORD}(?: [(\[](?i:max|min|pruned)[)\]])?){_ARM}?+|{_ARM}"
)
_FORK = r"/[\s\w.|-]*+\\|\A[\s_]*+\|[\s_|]*+\Z"
_NOTE = r"(?<=\s)(?:←|<-|<=+ |# |// ?(?=[^\W\d]))"
_MOVE = r"[a-z]\w*+|[LMR]|Left|Right"
_SLANT = {"/": 1, "|": 0, "\\": -1}  # where a stroke's upper end lies, in columns to its right


class _Mark(NamedTuple):
    """A word or a stroke with its arms. `item` is the word's node, or the node that the stroke comes from."""

    text: str
    start: int
    end: int
    item: Item
    label: str | None = None

    @property
    def is_stroke(self) -> bool:
        return self.text in _SLANT

    @property
    def is_open(self) -> bool:
        """Whether something must follow below."""
        return self.is_stroke or not valued(self.item.text)

    def distance(self, column: float) -> float:
        return max(self.start - column, column - self.end + 1, 0)


def read(text: str, root: Kind | None, branching: int | None) -> Document:
    # A drawing that comes out of a program's string has every backslash doubled.
    lines = lines_of(text if "\\" in text.replace("\\\\", "") else text.replace("\\\\", "\\"))
    # A tab's width is unknown, so both usual ones are tried.
    readings, faults = [], []
    for width in (4, 8) if "\t" in text else (4,):
        try:
            readings.append(_Drawing([line.expandtabs(width) for line in lines]))
        except ReadError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    drawing = readings[0]
    for one, other in zip(drawing.items, readings[-1].items, strict=False):
        if (one.text, len(one.branches)) != (other.text, len(other.branches)):
            raise ReadError("the drawing depends on the width of a tab; use spaces", one.line)
    for number, words in sorted([*drawing.titles.items(), *drawing.margins]):
        skip(words, number)
    for number, cause in drawing.doubts:
        warn(cause, number)
    return document(drawing.items, drawing.titles, root, branching)


class _Drawing:
    def __init__(self, lines: list[str]):
        self.items: list[Item] = []
        self.margins: list[tuple[int, str]] = []
        self.doubts: list[tuple[int, str]] = []
        self._above: list[_Mark] = []
        self._arrivals: list[_Mark] = []  # the strokes that led to the last row of nodes
        rows = [(number, line.translate(_GLYPHS)) for number, line in enumerate(lines, 1) if line]
        forks = [index for index, (_, line) in enumerate(rows) if re.search(_FORK, line)]
        if not forks:
            raise ReadError("the drawing has no branches that start from a node")
        first = at = forks[0]
        while first and not re.search(r"[^\s|_+.-]", rows[first - 1][1]) and rows[first - 1][1][0] in " |":
            first = at = first - 1
        first -= self._start(rows[max(first - 2, 0) : first], *rows[forks[0]])
        while at < len(rows) and self._take(*rows[at], is_apart=at > 0 and rows[at][0] > rows[at - 1][0] + 1):
            at += 1
        if any(mark.is_stroke for mark in self._above):
            raise ReadError("a branch ends in no node", rows[at - 1][0])
        if forks[-1] >= at:
            cause = "these branches join no node above; is this a second tree?"
            raise ReadError(cause, rows[forks[bisect(forks, at - 1)]][0])
        self.titles = {number: lines[number - 1] for number, _ in rows[:first] + rows[at:]}

    def _start(self, above: list[tuple[int, str]], number: int, fork: str) -> int:
        """Place the root, and tell how many of the rows `above` the first branches it takes."""
        strokes = [mark for mark in _marks(number, fork) if mark.is_stroke]
        column = (strokes[0].start + strokes[-1].end - 1) // 2 if strokes else 0
        stem = _Mark("|", column, column + 1, Item("", number))
        marks = _marks(*above[-1]) if above else []
        if not marks or (re.match(r"\s*+/\\", fork) and min(mark.distance(column) for mark in marks) > 0):
            self._above = [self._node(stem._replace(text=""))]
            return 0
        self._above = [self._node(mark) for mark in self._fit(*above[-1], [stem])]
        upper = _marks(*above[0]) if above[0][0] + 1 == above[-1][0] else []
        if len(upper) == 1 and upper[0].distance(column) <= 1 and not upper[0].text.endswith(":"):
            self.items[0].text = f"{upper[0].text}\n{self.items[0].text}"
            return 2
        return 1

    def _node(self, mark: _Mark, stroke: _Mark | None = None) -> _Mark:
        self.items.append(mark.item)
        if stroke:
            stroke.item.branches.append((mark.item, stroke.label))
        return mark

    def _take(self, number: int, line: str, is_apart: bool) -> bool:
        """Join a row to the one above. False if the drawing has ended."""
        marks = _marks(number, line)
        goes_on = len(marks) == len(self._above) and all(m.is_stroke or not m.is_open for m in marks)
        if goes_on and not is_apart and self._are_odds():
            self._put_on_branches()
        ends = [mark for mark in self._above if mark.is_stroke]
        strokes = [mark for mark in marks if mark.is_stroke]
        if not ends and is_apart and len(strokes) < len(marks) and not any(m.is_open for m in self._above):
            return False
        if not marks:
            return self._widen(line)
        if len(strokes) < len(ends) and (not strokes or len(ends) == len(self._above)):
            self._above, self._arrivals = [], ends
            for end, mark in zip(ends, self._fit(number, line, ends), strict=True):
                below = mark._replace(item=end.item, label=end.label) if mark.is_stroke else None
                self._above.append(below or self._node(mark, end))
        elif strokes:
            idle = self._branch(number, strokes)
            self._label(number, line, [mark for mark in marks if not mark.is_stroke], idle)
        else:
            return self._stack(number, line, marks)
        return True

    def _fit(self, number: int, line: str, ends: list[_Mark]) -> list[_Mark]:
        """One mark of the row for each of `ends`. What is left on either side is a note in the margin."""
        fits = []
        for marks in (words := _marks(number, line), _phrases(words)):
            for left in range(min(len(marks) - len(ends), 6) + 1):
                chosen = marks[left : left + len(ends)]
                before, after = line[: chosen[0].start], line[chosen[-1].end :]
                if _is_margin(before, before[::-1]) and _is_margin(after, after):
                    cost = sum(mark.distance(end.start) for mark, end in zip(chosen, ends, strict=True))
                    fits.append((cost, chosen, before, after))
        if not fits:
            cause = f"the branches above have {len(ends)} ends, but this row has {len(words)} nodes"
            raise ReadError(
                cause if len(ends) > 1 else "a drawing has one root, with its branches below", number
            )
        _, chosen, *notes = min(fits, key=lambda fit: fit[0])
        players = [*filter(None, map(player_in, notes))]
        if len(set(players)) > 1:
            raise ReadError("the margins name two players for one level", number)
        self.margins += [(number, note) for note in notes if re.search(r"\d", note)]
        for mark in chosen:
            mark.item.level = players[0] if players else None
        return chosen

    def _widen(self, line: str) -> bool:
        """A row of arms alone, like `+---+---+`, widens what stands above each."""
        arms = [arm.span() for arm in _TOKEN.finditer(line)]
        if len(arms) != len(self._above) or not any(mark.is_open for mark in self._above):
            return False
        self._above = [m._replace(start=a, end=b) for m, (a, b) in zip(self._above, arms, strict=True)]
        return True

    def _stack(self, number: int, line: str, marks: list[_Mark]) -> bool:
        """Words straight below nodes belong to them, like values below names."""
        targets = [mark for mark in self._above if mark.is_open]
        if len(marks) == len(self._above) and all(player_in(mark.text) for mark in marks):
            targets = self._above
        if not targets and len(marks) == len(self._above) and not any(mark.is_open for mark in marks):
            raise ReadError("either this row or the one above may hold the leaves' values", number)
        if not targets:
            return False
        under = [_nearest(self._above, (mark.start + mark.end - 1) / 2, reach=1) for mark in marks]
        if len(marks) != len(targets) and all(under) and len(set(under)) == len(under):
            targets = [*filter(None, under)]
        elif len(marks) == len(self._above) > len(targets):
            targets = self._above
        elif len(marks) < len(targets):
            return False
        for target, mark in zip(targets, self._fit(number, line, targets), strict=True):
            target.item.text += "\n" + mark.text
            target.item.level = target.item.level or mark.item.level
        return True

    def _branch(self, number: int, strokes: list[_Mark]) -> list[_Mark]:
        """Join strokes to what they come from. Returns the nodes above that have none."""
        owners = _owners(strokes, self._above, number)
        if owners == self._above and not any(top.is_stroke for top in owners) and self._are_moves(strokes):
            self._put_on_branches()
            owners = self._above
        sizes = Counter(owners)
        idle = [mark for mark in self._above if mark not in sizes]
        if any(mark.is_stroke for mark in idle) or any(a.start > b.start for a, b in pairwise(owners)):
            raise _unclear(number)
        stems = Counter(mark.item for mark in self._above if mark.is_stroke)
        self._above, remaining = [], iter(strokes)
        for top, size in sizes.items():
            if top.is_stroke and size > 1 and (stems[top.item] > 1 or top.item.branches):
                top = self._node(
                    _Mark("", top.start, top.end, Item("", number)), top
                )  # a fork with no caption
            self._above += [next(remaining)._replace(item=top.item, label=top.label) for _ in range(size)]
        return idle

    def _are_moves(self, strokes: list[_Mark]) -> bool:
        """Whether the words above only interrupt slanting branches, and add no level."""
        words, slants = self._above, [stroke.text for stroke in strokes]
        if slants != [end.text for end in self._arrivals] or not {"/", "\\"} <= set(slants):
            return False
        if all(player_in(word.text) or word.item.level for word in words):
            return False
        line = words[0].item.line
        if not all(re.fullmatch(_MOVE, word.text.strip("()[]")) for word in words):
            raise ReadError(
                "these may be nodes or moves; name their player, or use lower case for moves", line
            )
        self.doubts.append((line, f"{quoted(words[0].text)} is read as a move, not a node"))
        return True

    def _are_odds(self) -> bool:
        """Whether the words above are the probabilities of the branches that led to them."""
        if len(self._above) != len(self._arrivals) or any(mark.is_stroke for mark in self._above):
            return False
        pairs = groupby(zip(self._arrivals, self._above, strict=True), lambda pair: pair[0].item)
        odds = (moves_and_odds([word.text for _, word in fan], None)[1] for _, fan in pairs)
        return all(abs(float(sum(filter(None, shares))) - 1) <= MOST_LOST_BY_ROUNDING for shares in odds)

    def _put_on_branches(self) -> None:
        """Take back the nodes above, and label the branches that led to them instead."""
        del self.items[-len(self._above) :]
        for end in self._arrivals:
            end.item.branches.pop()
        self._above = [
            word._replace(text=end.text, item=end.item, label=word.text)
            for end, word in zip(self._arrivals, self._above, strict=True)
        ]

    def _label(self, number: int, line: str, words: list[_Mark], idle: list[_Mark]) -> None:
        """Words among strokes are the values of the leaves above them, or the labels of the branches."""
        places = {stroke.start: index for index, stroke in enumerate(self._above)}
        note = "".join(re.split(_NOTE, line, maxsplit=1)[1:])
        first, last = self._above[0].start, self._above[-1].start
        inside = [word for word in words if first < word.start < last]
        for word in inside + _phrases([word for word in words if not first < word.start < last]):
            middle = (word.start + word.end - 1) / 2
            leaf = _nearest(idle, middle, reach=1)
            stroke = _nearest(self._above, middle, reach=len(word.text) / 2 + 2)
            if leaf and leaf.is_open:
                leaf.item.text += "\n" + word.text
            elif stroke and not stroke.label and not player_in(word.text):
                self._above[places[stroke.start]] = stroke._replace(label=word.text)
            elif not first < middle < last and _is_margin(word.text, "  "):
                note += " " + word.text
            else:
                raise ReadError(f"it is unclear which branch {quoted(word.text)} belongs to", number)
        if player := player_in(note):  # beside branches, a player's name says whose moves they are
            for stroke in self._above:
                if (stroke.item.level or player) is not player:
                    raise ReadError("the margins name two players for one level", number)
                stroke.item.level = player
        self.margins += [(number, note)] if re.search(r"\d", note) else []


def _marks(number: int, line: str) -> list[_Mark]:
    """The words and strokes of a row, up to any arrow or comment."""
    tokens = _TOKEN.finditer(re.split(_NOTE, line, maxsplit=1)[0])
    texts = [(token["text"].rstrip(","), token.span()) for token in tokens if token["text"]]
    return [_Mark(text, *span, Item(text, number)) for text, span in texts]


def _phrases(marks: list[_Mark]) -> list[_Mark]:
    """The marks, with the words that only one space parts taken together."""
    runs: list[list[_Mark]] = []
    for mark in marks:
        if not runs or mark.start - runs[-1][-1].end > 1 or runs[-1][-1].is_stroke or mark.is_stroke:
            runs.append([])
        runs[-1].append(mark)
    texts = [" ".join(mark.text for mark in run) for run in runs]
    return [
        _Mark(text, run[0].start, run[-1].end, Item(text, run[0].item.line))
        for text, run in zip(texts, runs, strict=True)
    ]


def _is_margin(words: str, from_the_nodes: str) -> bool:
    """Whether words beside a row's nodes are a note: set apart from them, and no value or branch."""
    if not words.strip() or re.match(rf"\s++{_NOTE}", words):
        return True
    is_apart = re.match(r"  | ?[:>→]", from_the_nodes)
    return bool(is_apart and re.match(r"[^\w/\\]*+[^\W\d_]{2}", words) and "\\" not in words)


def _nearest(marks: list[_Mark], column: float, reach: float) -> _Mark | None:
    """The mark within `reach` of a column, if no other is nearly as close."""
    index = bisect(marks, column, key=lambda mark: mark.start)
    near = sorted(marks[max(index - 1, 0) : index + 1], key=lambda mark: mark.distance(column))
    if not near or near[0].distance(column) > reach:
        return None
    return near[0] if len(near) == 1 or near[1].distance(column) > 2 * near[0].distance(column) else None


def _owners(strokes: list[_Mark], above: list[_Mark], number: int) -> list[_Mark]:
    """For each stroke, the node or the stroke above that it comes from."""
    if len(strokes) == len(above) and all(top.is_stroke for top in above):
        if any(_SLANT[a.text] * _SLANT[b.text] < 0 for a, b in zip(above, strokes, strict=True)):
            raise _unclear(number)
        return above
    if [_nearest(above, stroke.start, reach=2) for stroke in strokes] == above and all(
        re.fullmatch(_MOVE, top.text) for top in above
    ):
        return above
    fans = [[strokes[0]]]  # one node's strokes turn from left to right, like `/ | \`
    for left, right in pairwise(strokes):
        if _SLANT[right.text] > _SLANT[left.text]:
            fans.append([])
        fans[-1].append(right)
    touched = {s: _nearest(above, _upper_end(s), reach=s.text == "|") for s in strokes}
    needy = [mark for mark in above if mark.is_open]
    is_plain = all(
        top in (None, *needy[i : i + 1]) for i, fan in enumerate(fans) for top in map(touched.get, fan)
    )
    are_whole = all("".join(s.text for s in fan).replace("|", "") == "/\\" for fan in fans)
    if len(fans) == len(above) or (len(fans) == len(needy) and (is_plain or are_whole)):
        tops = above if len(fans) == len(above) else needy
        return [top for top, fan in zip(tops, fans, strict=True) for _ in fan]
    owners: list[_Mark | None] = []
    for fan in fans:
        tops = [top for top in map(touched.get, fan) if top]
        slanting = {touched[stroke] for stroke in fan if stroke.text != "|"}
        if len(tops) == len(fan) and (len(slanting) < 2 or all(top.is_open for top in tops)):
            owners += tops
        elif len(fan) == 1 or (fan[0].text + fan[-1].text == "/\\" and len(set(tops)) < 2):
            start, end = fan[0].start, fan[-1].end
            owners += [_nearest(above, (start + end - 1) / 2, reach=(end - start) / 2 + 2)] * len(fan)
        else:
            raise _unclear(number)
    if None in owners or len({*owners}) < len(fans):
        raise _unclear(number)
    return [*filter(None, owners)]


def _upper_end(stroke: _Mark) -> int:
    return {"/": stroke.end, "\\": stroke.start - 1}.get(stroke.text, (stroke.start + stroke.end) // 2)


def _unclear(number: int) -> ReadError:
    return ReadError("it is unclear which node each branch comes from; draw each just below its node", number)
