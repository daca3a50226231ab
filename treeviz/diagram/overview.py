"""A whole search in one strip, in the order of time: where it reads leaves, and where it skips them."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from treeviz.search.frame import Frame
from treeviz.search.place import Place
from treeviz.search.trace import Trace


class Column(NamedTuple):
    """`read` is from 0 to 1, and `step` is where the search comes to the column."""

    read: float
    step: int


class Overview:
    """A column is a run of the tree's leaves, and as high as the share of them that is read.

    Where the leaves are not counted, a column is one of the first moves, and its height compares the
    leaves read below it.
    """

    def __init__(self, trace: Trace, most_columns: int):
        self._trace = trace
        self.columns = (_by_leaves if trace.leaves else _by_moves)(trace, most_columns)

    def passed(self, frame: Frame) -> float:
        """The share of the strip that lies behind the search."""
        if self._trace.leaves:
            return (frame.read + frame.skipped) / _all_leaves(self._trace)
        steps = [*(column.step for column in self.columns), self._trace.steps]
        index = min(max(bisect_right(steps, frame.step) - 1, 0), len(self.columns) - 1)
        inside = max(0, frame.step - steps[index]) / (steps[index + 1] - steps[index])
        return (index + inside) / len(self.columns)


def _by_moves(trace: Trace, most_columns: int) -> list[Column]:
    replay, calls = trace.root.replay, len(trace.visit.children)
    starts = _even_starts(calls, most_columns)
    reads = [replay.read[stop] - replay.read[start] for start, stop in pairwise(starts)]
    return [
        Column(read / max(reads), trace.root.call(n).first) for read, n in zip(reads, starts, strict=False)
    ]


def _by_leaves(trace: Trace, most_columns: int) -> list[Column]:
    starts = _even_starts(_all_leaves(trace), most_columns)
    place, reads, steps = trace.root, [], []
    for start in starts[:-1]:
        place = _holder(start, place)
        skipped = not place.node.is_leaf
        reads.append(place.read + (place.replay.read[-1] if skipped else 0))
        steps.append(place.last - 1 if skipped else place.first)
    reads.append(trace.visit.read)
    return [
        Column((reads[i + 1] - reads[i]) / (starts[i + 1] - starts[i]), step) for i, step in enumerate(steps)
    ]


def _all_leaves(trace: Trace) -> int:
    return trace.visit.read + trace.visit.skipped


def _even_starts(total: int, most_parts: int) -> list[int]:
    parts = min(most_parts, total)
    return [total * part // parts for part in range(parts + 1)]


def _holder(leaf: int, near: Place) -> Place:
    """The leaf of that number, or the node whose cutoff skips it."""
    place = near
    while place.parent and place.visit and leaf >= _before(place) + place.visit.read + place.visit.skipped:
        place = place.parent
    while True:
        replay, calls = place.replay, len(place.replay.starts)
        number = bisect_right(
            range(calls + 1), leaf - _before(place), key=lambda n: replay.read[n] + replay.skipped[n]
        )
        if number > calls:
            return place
        place = place.call(number - 1)


def _before(place: Place) -> int:
    return place.read + place.skipped
