"""What a user opens and saves: a tree or a game, and how to search it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from treeviz.games.catalogue import load
from treeviz.games.evaluation import Evaluation
from treeviz.games.expansion import expand
from treeviz.games.game import Setup
from treeviz.search.names import takes_letters, with_letters
from treeviz.search.options import Options
from treeviz.search.ordering import reorder
from treeviz.search.trace import Trace
from treeviz.tree.errors import TreevizError
from treeviz.tree.horizon import cut_at
from treeviz.tree.node import Node


class Document(NamedTuple):
    source: Node | Setup
    options: Options = Options()

    def with_options(self, changes: Mapping[str, Any]) -> "Document":
        return self._replace(options=self.options._replace(**changes))

    def with_tree(self, tree: Node) -> "Document":
        """`tree` is already as deep, and in the order, that it should be."""
        return Document(tree, self.options.for_another_tree())

    def unordered(self) -> tuple[Node, Evaluation | None]:
        """The tree to the depth limit, with its moves as given, and a game's evaluation."""
        source, depth = self.source, self.options.depth
        if depth is not None and depth < 0:
            raise TreevizError(f"--depth counts plies, and cannot be {depth}")
        if isinstance(source, Node):
            return source if depth is None else cut_at(source, depth), None
        evaluation = Evaluation(load(source), source.weights)
        return expand(evaluation, evaluation.game.initial, depth), evaluation

    def tree(self) -> Node:
        """As the search sees it."""
        tree, evaluation = self.unordered()
        return reorder(tree, self.options, evaluation)

    def search(self) -> Trace:
        tree, evaluation = self.unordered()
        options, labelled = self.options, None
        ordered = reorder(tree, options, evaluation)
        if ordered is not tree and not evaluation and takes_letters(tree):
            labelled = reorder(with_letters(tree), options)
        return Trace(ordered, options, evaluation, labelled)
