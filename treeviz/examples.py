"""The trees of the Examples menu."""

import tomllib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from treeviz import api, assets
from treeviz.document import Document


class Example(NamedTuple):
    title: str
    lesson: str
    read: Callable[[], Document]

    @property
    def document(self) -> Document:
        return self.read()


def examples() -> list[Example]:
    """The first is the one that the window opens with."""
    found = []
    for entry in tomllib.loads(assets.read_text("examples.toml"))["example"]:
        title, lesson, source = entry.pop("title"), entry.pop("lesson"), entry.pop("tree", None)
        found.append(Example(title, lesson, partial(api.read, source, **entry)))
    return found
