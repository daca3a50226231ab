"""A node at one place in the tree, and when the search is there."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Final, NamedTuple

from treeviz.search.visit import Bound, Claim, Visit
from treeviz.tree.node import MAX, Node, Path
from treeviz.tree.values import INF, Value, expectation

_LARGE = 100  # children or levels, from which on a ledger is worth keeping


class Ledger:
    """Running totals over a visit's children: entry k is the total once k of them are taken."""

    def __init__(self, visit: Visit):
        self._visit = visit
        self.steps, self.read, self.leaves, self.cutoffs = steps, read, leaves, cutoffs = [0], [0], [0], [0]
        for child in visit.children:
            steps.append(steps[-1] + child.steps + 1)
            read.append(read[-1] + child.read)
            leaves.append(leaves[-1] + child.node.leaves)
            cutoffs.append(cutoffs[-1] + child.cutoffs)

    @cached_property
    def best(self) -> list[int]:
        """For each child, the first best one up to it."""
        sign = 1 if self._visit.node.kind is MAX else -1
        scores = [sign * child.value for child in self._visit.children]
        best = 0
        return [best := index if score > scores[best] else best for index, score in enumerate(scores)]

    @cached_property
    def secured(self) -> list[Value]:
        """For each child, what the player is sure to get from those up to it."""
        if self._visit.node.kind is MAX:
            return list(accumulate([child.low for child in self._visit.children], max))
        return list(accumulate([child.high for child in self._visit.children], min))


class Progress(NamedTuple):
    """The variables of a call that has taken the values of its first `taken` children.

    `v` is the best value so far, or the weighted sum so far. It may rest on a bound, and so prove
    nothing; `claim` is what is known of the node's true value.
    """

    taken: int
    v: Value
    alpha: Value
    beta: Value
    best: int | None
    claim: Claim | None


class Place:
    """`first` and `last` are the steps at which the search enters and leaves it.

    A place that is skipped has no `visit`, and both are the step of the cutoff. `read`, `passed` and
    `cutoffs` count the leaves read, the leaves left behind and the cutoffs made before `first`.
    """

    def __init__(self, node: Node, visit: Visit | None, first: int, parent: "Place | None", index: int):
        self.node: Final = node
        self.visit: Final = visit
        self.first: Final = first
        self.last: Final = first + visit.steps - 1 if visit else first
        self.parent: Final = parent
        self.index: Final = index
        self.depth: Final[int] = parent.depth + 1 if parent else 0
        self.read = self.passed = self.cutoffs = 0
        self._kept: dict[Visit, Ledger] = parent._kept if parent else {}
        self._path: Path | None = None if parent else ()
        self._ledger: Ledger | None = None

    @property
    def path(self) -> Path:
        if self._path is None:
            indices, place = [], self
            while place._path is None and place.parent:
                indices.append(place.index)
                place = place.parent
            self._path = place.path + tuple(reversed(indices))
        return self._path

    @property
    def ledger(self) -> Ledger:
        if self._ledger is None:
            assert self.visit is not None
            self._ledger = self._kept.get(self.visit) or Ledger(self.visit)
            if len(self.visit.children) > _LARGE or self.node.height > _LARGE:
                self._kept[self.visit] = self._ledger
        return self._ledger

    @property
    def move(self) -> str | None:
        """The move that leads here."""
        return self.parent.node.move(self.index) if self.parent else None

    def upwards(self) -> Iterator["Place"]:
        """This place, its parent, and so on to the root."""
        place: Place | None = self
        while place:
            yield place
            place = place.parent

    def child(self, index: int) -> "Place":
        node = self.node.children[index]
        if self.visit is None:
            return Place(node, None, self.first, self, index)
        if index >= len(self.visit.children):
            return Place(node, None, self.last - 1, self, index)
        ledger = self.ledger
        child = Place(node, self.visit.children[index], self.first + 1 + ledger.steps[index], self, index)
        child.read = self.read + ledger.read[index]
        child.passed = self.passed + ledger.leaves[index]
        child.cutoffs = self.cutoffs + ledger.cutoffs[index]
        return child

    def best_line(self) -> list["Place"]:
        """From here along the best moves, to a leaf or to where chance decides."""
        line = [self]
        while (visit := line[-1].visit) and visit.best is not None:
            line.append(line[-1].child(visit.best))
        return line

    def progress(self, taken: int) -> Progress:
        visit = self.visit
        assert visit is not None
        alpha, beta = visit.alpha, visit.beta
        complete = taken == len(self.node.children)
        if visit.best is None:
            if complete:
                return Progress(taken, visit.low, alpha, beta, None, Claim(Bound.EXACT, visit.low))
            total = expectation(self.node.odds(), [child.value for child in visit.children[:taken]])
            return Progress(taken, total, alpha, beta, None, None)
        maximizing = self.node.kind is MAX
        if not taken:
            return Progress(0, -INF if maximizing else INF, alpha, beta, None, None)
        best, secured = self.ledger.best[taken - 1], self.ledger.secured[taken - 1]
        v = visit.children[best].value
        claim: Claim | None = None
        if complete:
            best, claim = visit.best, Claim.about(v, visit.low, visit.high)
        elif secured == v or abs(secured) != INF:
            low, high = (secured, INF) if maximizing else (-INF, secured)
            # A child that fail-hard clamped can prove more than the v that it gives.
            claim = Claim.about(min(v, low) if maximizing else max(v, high), low, high)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        return Progress(taken, v, alpha, beta, best, claim)
