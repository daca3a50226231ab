"""All the leaves of a tree in one strip, from left to right: where the search reads, and where it skips."""

from bisect import bisect_right
from typing import NamedTuple

from treeviz.search.place import Place
from treeviz.search.trace import Trace


class Column(NamedTuple):
    """A run of leaves: the share of them that is read, and the step that reads or skips the first."""

    read: float
    step: int


def overview(trace: Trace, columns: int) -> list[Column]:
    total = trace.tree.leaves
    columns = min(columns, total)
    starts = [total * column // columns for column in range(columns + 1)]
    place, reads, steps = trace.root, [], []
    for start in starts[:-1]:
        place = _holder(start, place)
        skipped = bool(place.node.children)
        reads.append(place.read + (place.ledger.read[-1] if skipped else 0))
        steps.append(place.last - 1 if skipped else place.first)
    reads.append(trace.visit.read)
    return [Column((reads[i + 1] - reads[i]) / (starts[i + 1] - starts[i]), steps[i]) for i in range(columns)]


def _holder(leaf: int, near: Place) -> Place:
    """The leaf of that number, or the node whose cutoff skips it."""
    place = near
    while place.parent and leaf >= place.passed + place.node.leaves:
        place = place.parent
    while place.node.children and leaf - place.passed < place.ledger.leaves[-1]:
        place = place.child(bisect_right(place.ledger.leaves, leaf - place.passed) - 1)
    return place
