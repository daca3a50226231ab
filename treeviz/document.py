"""What a user opens and saves: a tree or a game, and how to search it."""

from typing import NamedTuple

from treeviz.games.expansion import expand, load
from treeviz.games.game import Setup
from treeviz.search.options import Options
from treeviz.search.trace import Trace
from treeviz.tree.node import Node


class Document(NamedTuple):
    source: Node | Setup
    options: Options = Options()

    def search(self) -> Trace:
        if isinstance(self.source, Node):
            return Trace(self.source, self.options)
        game = load(self.source)
        return Trace(expand(game), self.options, game)
