"""The choices that shape a search."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from treeviz.search.algorithms.alphabeta import AlphaBeta
from treeviz.search.algorithms.base import SearchAlgorithm
from treeviz.search.algorithms.expectimax import Expectimax
from treeviz.search.algorithms.minimax import Minimax
from treeviz.search.convention import Convention as Convention
from treeviz.tree.node import Kind, Node
from treeviz.tree.values import Value


class Algorithm(StrEnum):
    ALPHABETA = "alphabeta"
    MINIMAX = "minimax"
    EXPECTIMAX = "expectimax"


class Order(StrEnum):
    GIVEN = "given"
    REVERSED = "reversed"
    BEST = "best"
    WORST = "worst"
    EVALUATION = "evaluation"

    @property
    def needs_true_values(self) -> bool:
        return self in (Order.BEST, Order.WORST)


ALGORITHMS: dict[Algorithm, type[SearchAlgorithm]] = {
    Algorithm.ALPHABETA: AlphaBeta,
    Algorithm.MINIMAX: Minimax,
    Algorithm.EXPECTIMAX: Expectimax,
}
ALGORITHM_NAMES = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
CONVENTION_NAMES = {
    Convention.STANDARD: "Cut when α ≥ β",
    Convention.STRICT: "Cut when α > β",
    Convention.FAIL_HARD: "Fail-hard, α ≥ β",
}
ORDER_NAMES = {
    Order.GIVEN: "as given",
    Order.REVERSED: "reversed",
    Order.BEST: "best first",
    Order.WORST: "worst first",
    Order.EVALUATION: "by evaluation",
}


class Options(NamedTuple):
    algorithm: Algorithm = Algorithm.ALPHABETA
    convention: Convention = Convention.STANDARD
    order: Order = Order.GIVEN
    depth: int | None = None

    @property
    def procedure(self) -> SearchAlgorithm:
        return ALGORITHMS[self.algorithm](self.convention)

    @property
    def prunes(self) -> bool:
        return ALGORITHMS[self.algorithm].prunes

    @property
    def strict(self) -> bool:
        return self.convention is Convention.STRICT

    @property
    def clamps(self) -> bool:
        return self.prunes and self.convention is Convention.FAIL_HARD

    @property
    def closed(self) -> Callable[[Value, Value], bool]:
        """The test for a cutoff, of α and β."""
        return self.convention.closed

    def changed(self, changes: Mapping[str, Any]) -> "Options":
        """A choice may be given by its name, such as `"reversed"`."""
        algorithm, convention, order, depth = self._replace(**changes)
        return Options(Algorithm(algorithm), Convention(convention), Order(order), depth)

    def for_another_tree(self) -> "Options":
        """The algorithm and the convention are the course's; the order and the depth suit one tree."""
        return Options(self.algorithm, self.convention)

    def role(self, node: Node) -> Kind:
        return self.procedure.role(node)
