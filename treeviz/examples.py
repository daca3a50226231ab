"""The trees of the Examples menu."""

import tomllib
from typing import NamedTuple

from treeviz import assets, formats
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.search.options import Algorithm, Convention, Options


class Example(NamedTuple):
    title: str
    lesson: str
    document: Document


def examples() -> list[Example]:
    """The first is the one that the window opens with."""
    found = []
    for entry in tomllib.loads(assets.read_text("examples.toml"))["example"]:
        if "game" in entry:
            document = Document(Setup(entry["game"], entry.get("position")))
        else:
            document = formats.read_text(entry["tree"], branching=entry.get("branching"))
        options = Options(
            Algorithm(entry.get("algorithm", "alphabeta")), Convention(entry.get("convention", "standard"))
        )
        found.append(Example(entry["title"], entry["lesson"], document._replace(options=options)))
    return found
