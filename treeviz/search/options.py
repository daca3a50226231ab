"""The choices that shape a search."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Self

from treeviz.search.algorithms.alphabeta import AlphaBeta
from treeviz.search.algorithms.base import SearchAlgorithm
from treeviz.search.algorithms.expectimax import Expectimax
from treeviz.search.algorithms.minimax import Minimax
from treeviz.search.algorithms.negamax import Negamax
from treeviz.search.algorithms.pvs import PrincipalVariationSearch
from treeviz.search.bounds import UNBOUNDED, Bounds
from treeviz.search.convention import Convention as Convention
from treeviz.tree.node import Kind, Node
from treeviz.tree.values import Value


class Algorithm(StrEnum):
    ALPHABETA = "alphabeta"
    MINIMAX = "minimax"
    EXPECTIMAX = "expectimax"
    NEGAMAX = "negamax"
    PVS = "pvs"
    MAXN = "maxn"
    MCTS = "mcts"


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
    Algorithm.NEGAMAX: Negamax,
    Algorithm.PVS: PrincipalVariationSearch,
}
"""Those that need to know nothing of their tree. `searcher` sets the others up."""
ALGORITHM_NAMES = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
ALGORITHM_NAMES |= {Algorithm.MAXN: "Max-n", Algorithm.MCTS: "Monte Carlo tree search"}
ABBREVIATIONS = {Algorithm.ALPHABETA: "α–β", Algorithm.PVS: "PVS"}
PLAYOUTS, EXPLORATION, SEED = 200, 1.4, 1
MOST_PLAYOUTS = 1_000_000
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


class _Fields(NamedTuple):
    algorithm: Algorithm = Algorithm.ALPHABETA
    convention: Convention = Convention.STANDARD
    order: Order = Order.GIVEN
    depth: int | None = None


class Options(_Fields):
    """An option that the algorithm has no use for is kept, but is not `in_force`. None is the usual value.

    What engines add lies beside the fields, since programs unpack the options as those four.
    """

    table: bool = False
    deepen: bool = False
    budget: int | None = None
    bounds: Bounds | None = None
    playouts: int | None = None
    exploration: float | None = None
    seed: int | None = None

    def __new__(cls, *fields: Any, **named: Any) -> Self:
        added = {name: named.pop(name) for name in Options.__annotations__ if name in named}
        options = super().__new__(cls, *fields, **named)
        vars(options).update(
            {name: value for name, value in added.items() if value is not getattr(cls, name)}
        )
        return options

    def __init__(self, *fields: Any, **named: Any):
        """Takes what `__new__` does, for the type checker's sake."""

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {name: getattr(self, name) for name in OPTION_TYPES if name in vars(self)}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        return super().__eq__(other) and vars(self) == getattr(other, "__dict__", {})

    __ne__ = object.__ne__  # a tuple's own would not ask `__eq__`
    __hash__ = _Fields.__hash__

    def why_not(self, option: str) -> str | None:
        """Why an option makes no sense with the others, or None if it does."""
        name = ALGORITHM_NAMES[self.algorithm]
        if option in ("playouts", "exploration", "seed"):
            return (
                None if self.algorithm is Algorithm.MCTS else "only Monte Carlo tree search plays at random"
            )
        if option == "bounds":
            return None if self.prunes else f"bounds only help to prune, and {name} does not"
        if self.algorithm is Algorithm.MCTS and option in ("depth", "table", "deepen", "budget"):
            return f"{name} plays each game to its end, and keeps averages in a tree of its own"
        if self.algorithm is Algorithm.MAXN and option in ("depth", "deepen", "budget"):
            return f"{name} needs a payoff for each player, and an estimate is one number"
        if (
            self.algorithm is Algorithm.MAXN
            and option == "order"
            and self.order not in (Order.GIVEN, Order.REVERSED)
        ):
            return f"{name} skips nothing, so sorting the moves by one number cannot help it"
        if option == "deepen" and self.depth is None and self.budget is None:
            return "deepening needs a depth or a budget to stop at"
        return None

    def in_force(self) -> "Options":
        return Options(**{name: value for name, value in self._asdict().items() if not self.why_not(name)})

    @property
    def deepens(self) -> bool:
        return self.deepen or self.budget is not None

    @property
    def additions(self) -> list[str]:
        return ["table"] * self.table + ["deepening"] * self.deepens + ["bounds"] * bool(self.bounds)

    @property
    def title(self) -> str:
        added = [name.replace("table", "a table") for name in self.additions]
        return ALGORITHM_NAMES[self.algorithm] + (f" with {' and '.join(added)}" if added else "")

    @property
    def procedure(self) -> SearchAlgorithm:
        """The algorithm without a table or deepening. Minimax stands in for those that need their tree."""
        return ALGORITHMS.get(self.algorithm, Minimax)(
            self.convention, (self.prunes and self.bounds) or UNBOUNDED
        )

    @property
    def prunes(self) -> bool:
        return ALGORITHMS.get(self.algorithm, Minimax).prunes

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
        algorithm, convention, order, _ = options = self._replace(**changes)
        return options._replace(
            algorithm=Algorithm(algorithm), convention=Convention(convention), order=Order(order)
        )

    def for_another_tree(self) -> "Options":
        """The algorithm and the convention are the course's; the order and the depth suit one tree."""
        return Options(
            Algorithm.ALPHABETA if self.algorithm is Algorithm.MAXN else self.algorithm, self.convention
        )

    def role(self, node: Node) -> Kind:
        return self.procedure.role(node)


OPTION_TYPES = _Fields.__annotations__ | Options.__annotations__
