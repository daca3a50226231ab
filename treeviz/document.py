"""What a user opens and saves: a tree or a game, and how to search it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from treeviz.games.expansion import expand, load
from treeviz.games.game import Setup
from treeviz.search.options import Options
from treeviz.search.trace import Trace
from treeviz.tree.bulk import editable
from treeviz.tree.node import Node


class Document(NamedTuple):
    source: Node | Setup
    options: Options = Options()

    def with_options(self, changes: Mapping[str, Any]) -> "Document":
        return self._replace(options=self.options._replace(**changes))

    def with_tree(self, tree: Node) -> "Document":
        """`tree` is as this document's search sees it."""
        return self._replace(source=tree)

    def rooted_at(self, node: Node) -> "Document":
        """`node` is one of this document's, or of its search's."""
        return self.with_tree(node if isinstance(self.source, Node) else editable(node))

    def search(self) -> Trace:
        if isinstance(self.source, Node):
            return Trace(self.source, self.options)
        game = load(self.source)
        return Trace(expand(game), self.options, game)
