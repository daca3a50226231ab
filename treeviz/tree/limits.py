"""How large an input may be, and the room that Python needs to handle one that large."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from treeviz.tree.errors import LimitError

MAX_BYTES = 100_000_000
MAX_HEIGHT = 2_000
MAX_NODES = 10_000_000
MAX_DIGITS = 300  # on either side of the point, so that every value also fits a JSON number

_pauses: list[bool] = []  # an entry for each thread's pause: whether the collector ran before the first


def too_high() -> LimitError:
    return LimitError(f"the tree is higher than the limit of {MAX_HEIGHT:,} levels; use a shallower tree")


def too_large(advice: str = "use a smaller tree, or one of its subtrees") -> LimitError:
    return LimitError(f"the tree has more than the limit of {MAX_NODES:,} nodes; {advice}")


@contextmanager
def room_for_a_tree() -> Iterator[None]:
    """Allow recursion to the greatest height, and pause the cycle collector.

    Trees hold no cycles, yet the collector would scan millions of new nodes again and again.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * MAX_HEIGHT + 1_000))
    _pauses.append(_pauses[0] if _pauses else gc.isenabled())
    gc.disable()
    try:
        yield
    finally:
        if _pauses.pop() and not _pauses:
            gc.enable()
