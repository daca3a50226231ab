"""What a user opens and saves: a tree or a game, and how to search it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from treeviz.games.expansion import expand, load
from treeviz.games.game import Setup
from treeviz.search.options import Options
from treeviz.search.trace import Trace
from treeviz.tree.node import Node


class Document(NamedTuple):
    source: Node | Setup
    options: Options = Options()

    def with_options(self, changes: Mapping[str, Any]) -> "Document":
        return self._replace(options=self.options._replace(**changes))

    def search(self) -> Trace:
        if isinstance(self.source, Node):
            return Trace(self.source, self.options)
        game = load(self.source)
        return Trace(expand(game), self.options, game)
