"""Which leaves a search reads, and which it skips."""

from collections.abc import Iterable, Iterator

from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.progress import Tally
from treeviz.tree.text import isolated
from treeviz.tree.values import show


def places(trace: Trace) -> Iterator[Place]:
    """In preorder, skipped ones too. A game grows whole for this."""
    stack: list[Iterator[Place]] = [iter([trace.root])]
    tally = Tally("Listing the nodes", trace.tree.size)
    while stack:
        for place in stack[-1]:
            yield place
            tally.reach(tally.done + 1)
            if place.node.children:
                stack.append(map(place.child, range(len(place.node.children))))
                break
        else:
            stack.pop()


def read_leaves(trace: Trace) -> Iterator[Place]:
    """Those of one pass, in the order of time."""
    stack = [trace.root]
    while stack:
        place = stack.pop()
        if place.node.is_leaf:
            yield place
        elif place.visit:
            stack += map(place.call, reversed(range(len(place.visit.children))))


def skipped_leaves(trace: Trace) -> Iterator[Place]:
    # A place has only its last call, and a leaf may have been read by an earlier one.
    read = {place.path for place in read_leaves(trace)}
    return (place for place in places(trace) if place.node.is_leaf and place.path not in read)


def leaf_names(trace: Trace, leaves: Iterable[Place]) -> str:
    """A leaf that has no name goes by its value."""
    return ", ".join(isolated(trace.names.of(place) or show(place.node.value)) for place in leaves)


def tell_skipped(trace: Trace) -> str:
    leaves = list(skipped_leaves(trace))
    if not leaves:
        return "Nothing is skipped."
    return f"Skipped: the {'leaves' if leaves[1:] else 'leaf'} {leaf_names(trace, leaves)}."


def can_list_leaves(trace: Trace, most: int) -> bool:
    """Whether the search skips some of few leaves. A game's have no names that tell them apart."""
    return not trace.game and bool(trace.visit.skipped) and 0 < (trace.swept_leaves or 0) <= most
