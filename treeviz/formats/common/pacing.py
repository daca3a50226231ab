"""Long work in small steps, so that it can be watched."""

import re
from collections.abc import Collection, Iterator
from typing import TypeVar

from treeviz.tree.progress import counted

T = TypeVar("T")

BEAT = 512  # turns of a loop between two reports, which is a few milliseconds
_STRIDE = 50_000  # characters
_OVERLAP = 1_000


def occurs(pattern: re.Pattern[str], text: str) -> bool:
    """Searches for something short a piece at a time, since no other thread runs during a search."""
    return any(pattern.search(text, at, at + _STRIDE + _OVERLAP) for at in range(0, len(text), _STRIDE))


def paced(items: Collection[T], stage: str) -> Iterator[T]:
    return counted(stage, items, BEAT)
