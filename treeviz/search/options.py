"""The choices that shape a search."""

import operator
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from treeviz.tree.node import CHANCE, MIN, Kind, Node
from treeviz.tree.values import Value


class Algorithm(StrEnum):
    ALPHABETA = "alphabeta"
    MINIMAX = "minimax"
    EXPECTIMAX = "expectimax"


class Convention(StrEnum):
    STANDARD = "standard"
    STRICT = "strict"
    FAIL_HARD = "fail-hard"


class Order(StrEnum):
    GIVEN = "given"
    REVERSED = "reversed"
    BEST = "best"
    WORST = "worst"
    EVALUATION = "evaluation"


_EXPECTIMAX = Algorithm.EXPECTIMAX  # asked at every node, and a member of an enum is slow to look up

ALGORITHM_NAMES = {
    Algorithm.ALPHABETA: "Alpha–beta",
    Algorithm.MINIMAX: "Minimax",
    Algorithm.EXPECTIMAX: "Expectimax",
}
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
    def prunes(self) -> bool:
        return self.algorithm is Algorithm.ALPHABETA

    @property
    def strict(self) -> bool:
        return self.convention is Convention.STRICT

    @property
    def clamps(self) -> bool:
        return self.prunes and self.convention is Convention.FAIL_HARD

    @property
    def closed(self) -> Callable[[Value, Value], bool]:
        """The test for a cutoff, of α and β."""
        return operator.gt if self.strict else operator.ge

    def for_another_tree(self) -> "Options":
        """The algorithm and the convention are the course's; the order and the depth suit one tree."""
        return Options(self.algorithm, self.convention)

    def role(self, node: Node) -> Kind:
        """How the search treats a node: to expectimax, MIN is chance."""
        return CHANCE if node.kind is MIN and self.algorithm is _EXPECTIMAX else node.kind
