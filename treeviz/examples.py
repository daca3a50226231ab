"""The trees of the Examples menu."""

import tomllib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from treeviz import api, assets
from treeviz.document import Document
from treeviz.workspace import Searched


class Example(NamedTuple):
    """`command` names a window command to run once it is open. A matrix game has a command, but no `read`."""

    group: str
    title: str
    lesson: str
    command: str | None
    read: Callable[[], Document] | None

    @property
    def document(self) -> Document:
        assert self.read
        return self.read()


def examples() -> list[Example]:
    found = []
    for group, entries in tomllib.loads(assets.read_text("examples.toml")).items():
        for entry in entries:
            title, lesson, command = entry.pop("title"), entry.pop("lesson"), entry.pop("command", None)
            source = assets.path(entry.pop("file")) if "file" in entry else entry.pop("tree", None)
            if entry.get("game", "").endswith(".py"):
                entry["game"] = assets.path(entry["game"])
            read = partial(api.read, source, **entry) if source or entry else None
            found.append(Example(group, title, lesson, command, read))
    return found


def first_example(options: Mapping[str, Any] = {}) -> tuple[Searched, str]:
    """What a window opens with, and its title."""
    example = examples()[0]
    return Searched.of(api.read(example.document, **options)), example.title
