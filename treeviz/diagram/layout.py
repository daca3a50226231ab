"""Where the items go: a tidy drawing after Reingold and Tilford."""

from itertools import pairwise

from treeviz.diagram.folding import LayoutItem
from treeviz.diagram.metrics import SKIRT, STUB, Metrics

_Contour = list[tuple[float, float]]
"""A subtree's left and right edge in each row, from the bottom row up, relative to its root."""


def lay_out(items: list[LayoutItem], metrics: Metrics) -> list[list[LayoutItem]]:
    """Place the items, which are in preorder, and return them row by row."""
    rows: list[list[LayoutItem]] = [[] for _ in range(max(item.row for item in items) + 1)]
    for item in items:
        metrics.measure(item)
        rows[item.row].append(item)
    _place_across(items, len(rows), metrics)
    if not metrics.whole:
        _keep_in_view(rows)
    _place_down(rows, metrics)
    return rows


def _place_across(items: list[LayoutItem], rows: int, metrics: Metrics) -> None:
    contours: dict[LayoutItem, _Contour] = {}
    for item in reversed(items):
        own = (-item.left, item.right)
        if not item.children:
            # Other branches keep clear of what is written below a leaf.
            contours[item] = [own, own] if metrics.whole and item.row + 1 < rows else [own]
            continue
        joined = contours.pop(item.children[0])
        for child in item.children[1:]:
            child.x = _join(joined, contours.pop(child), metrics)
        middle = item.children[-1].x / 2
        for child in item.children:
            child.x -= middle
        contours[item] = [(left - middle, right - middle) for left, right in joined] if middle else joined
        contours[item].append(own)
    for item in items:
        for child in item.children:
            child.x += item.x


def _join(joined: _Contour, new: _Contour, metrics: Metrics) -> float:
    """Set `new` as close to the right of `joined` as it fits, add it to that, and return its offset."""
    if len(joined) == len(new) == 1:  # a row of leaves, which is most of a tree
        offset = joined[0][1] - new[0][0] + metrics.gap
        joined[0] = (joined[0][0], new[0][1] + offset)
        return offset
    shared = range(1, min(len(joined), len(new)) + 1)
    offset = max(
        joined[-up][1] - new[-up][0] + (metrics.gap if up == 1 else metrics.family_gap) for up in shared
    )
    for up in shared:
        joined[-up] = (joined[-up][0], new[-up][1] + offset)
    joined[:0] = [(left + offset, right + offset) for left, right in new[: len(new) - len(shared)]]
    return offset


def _keep_in_view(rows: list[list[LayoutItem]]) -> None:
    """Slide each lone family under the rows above, so that a path of first moves does not drift away."""
    left = right = shift = 0.0
    for above, row in pairwise(rows):
        start, end = row[0].x + shift, row[-1].x + shift
        if sum(bool(item.children) for item in above) == 1:
            if end - start > right - left:
                shift += (left + right - start - end) / 2
            else:
                shift += max(0, left - start) - max(0, end - right)
        for item in row:
            item.x += shift
        left, right = min(left, row[0].x), max(right, row[-1].x)


def _place_down(rows: list[list[LayoutItem]], metrics: Metrics) -> None:
    top = 0.0
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        height = max(item.height for item in row) if metrics.whole or metrics.trace.game else 58
        stem = 0.0
        if not metrics.whole or any(item.folded for item in row):
            stem = SKIRT
        elif metrics.pill_below and metrics.has_windows:
            stem = 34
        for item in row:
            # Level at the top, so that a flat edge to a leaf does not graze a taller neighbour.
            item.y, item.floor = top + item.height / 2, top + height
            item.fork = top + height + stem if stem else item.y + item.height / 2
        span = max((item.children[-1].x - item.children[0].x for item in row if item.children), default=0)
        stub = STUB if any(item.stubbed for item in below) else 0
        least = 28 if stem and stub else 44 if stub else 54
        top += height + stem + stub + (min(200, max(least, span / 9)) if metrics.whole else least)
