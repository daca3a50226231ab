"""Long loops that say how far they are."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from treeviz.tree.progress import report

T = TypeVar("T")

BEAT = 512  # turns of a loop between two reports, which is a few milliseconds


def paced(items: Collection[T], stage: str) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % BEAT == 0:
            report(stage, done / len(items))
        yield item
