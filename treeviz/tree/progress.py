"""How long work says how far it is, and so gives whoever watches a chance to stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]
"""Takes what is being done and the share that is done, if known. It cancels the work by raising."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(stage: str, done: float | None = None) -> None:
    if watcher := _watcher.get():
        watcher(stage, done)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
