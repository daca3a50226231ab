"""Every node and every step of a search, one at a time: there may be millions."""

from collections.abc import Iterator

from treeviz.search.names import Players
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.progress import Tally
from treeviz.tree.text import without_isolates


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


def sentences(trace: Trace, players: Players) -> Iterator[tuple[int, str]]:
    """Each step's number, as `export --step` takes it, and its narration."""
    from treeviz.search.narration import narrate

    tally = Tally("Listing the steps", trace.steps)
    for step in range(1, trace.steps + 1):
        tally.reach(step)
        yield step, without_isolates(str(narrate(trace, trace.frame(step), players)))
