"""Every node and every step of a search, one at a time: there may be millions."""

from collections.abc import Iterator

from treeviz.search.place import Place
from treeviz.search.trace import Trace


def places(trace: Trace) -> Iterator[Place]:
    """In preorder, skipped ones too."""
    stack: list[Iterator[Place]] = [iter([trace.root])]
    while stack:
        for place in stack[-1]:
            yield place
            if place.node.children:
                stack.append(map(place.child, range(len(place.node.children))))
                break
        else:
            stack.pop()


def sentences(trace: Trace) -> Iterator[tuple[int, str]]:
    """Each step's number, as `export --step` takes it, and its narration."""
    from treeviz.search.narration import narrate

    for step in range(1, trace.steps + 1):
        yield step, str(narrate(trace, trace.frame(step)))
