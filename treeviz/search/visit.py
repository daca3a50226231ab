"""The record of one call of the search, and what it proves about its node."""

from enum import StrEnum
from typing import Final, NamedTuple

from treeviz.tree.node import MAX, Node
from treeviz.tree.values import INF, Value, show


class Bound(StrEnum):
    EXACT = "exact"
    UPPER = "upper"
    LOWER = "lower"


class Claim(NamedTuple):
    """Something true of a node's value: that it is, is at most, or is at least `value`."""

    bound: Bound
    value: Value

    @staticmethod
    def about(value: Value, low: Value, high: Value) -> "Claim":
        """How `value` relates to a true value between `low` and `high`. It must not lie inside."""
        return Claim(Bound.LOWER if value < high else Bound.UPPER if value > low else Bound.EXACT, value)

    def symbols(self) -> str:
        return {Bound.EXACT: "", Bound.UPPER: "≤", Bound.LOWER: "≥"}[self.bound] + show(self.value)

    def words(self) -> str:
        words = {Bound.EXACT: "", Bound.UPPER: "at most ", Bound.LOWER: "at least "}
        return words[self.bound] + show(self.value)


class Visit:
    """All that the search did at one node, given its window.

    `children` stops short where the rest were cut off, and `best` is the first best of them. The
    leaves that were read confine the node's true value to `low` … `high`. The counts include the
    visits below, as if none were shared.
    """

    __slots__ = (
        "alpha",
        "best",
        "beta",
        "children",
        "cutoffs",
        "high",
        "low",
        "node",
        "read",
        "value",
        "visited",
    )

    def __init__(
        self,
        node: Node,
        alpha: Value,
        beta: Value,
        value: Value,
        children: tuple["Visit", ...] = (),
        best: int | None = None,
        mean: Value | None = None,
    ):
        """`mean` is the average that a node of chance computed, before any clamping."""
        low = high = value if mean is None else mean
        visited, read, cutoffs = 1, 0, 0
        for child in children:
            visited += child.visited
            read += child.read
            cutoffs += child.cutoffs
        if best is not None:
            choose = max if node.kind is MAX else min
            lows, highs = [child.low for child in children], [child.high for child in children]
            low, high = choose(lows), choose(highs)
            if low == high:  # an earlier child may have tied only as a bound
                best = lows.index(low) if choose is max else highs.index(high)
            if len(children) < len(node.children):
                cutoffs += 1
                low, high = choose(low, -INF), choose(high, INF)
        self.node: Final = node
        self.alpha: Final = alpha
        self.beta: Final = beta
        self.value: Final = value
        self.children: Final = children
        self.best: Final = best
        self.low: Final[Value] = low
        self.high: Final[Value] = high
        self.visited: Final[int] = visited
        self.read: Final[int] = read or 1
        self.cutoffs: Final[int] = cutoffs

    @property
    def steps(self) -> int:
        """An inner node is entered and finished, a leaf read, an edge taken, and a cutoff made."""
        return 2 * (self.visited - self.read) + self.read + (self.visited - 1) + self.cutoffs

    @property
    def cutoff(self) -> str | None:
        """`beta` or `alpha`, where children were skipped."""
        if len(self.children) == len(self.node.children):
            return None
        return "beta" if self.node.kind is MAX else "alpha"

    @property
    def claim(self) -> Claim:
        return Claim.about(self.value, self.low, self.high)
