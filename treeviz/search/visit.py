"""The record of one call of the search."""

from collections.abc import Iterator

from treeviz.search.bounds import Claim, prove
from treeviz.tree.node import MAX, Kind, Node
from treeviz.tree.values import INF, Value


class Visit:
    """A call at `node` that was given `alpha` and `beta`, and returned `value`.

    It keeps only the answers that the call got: `children` are the calls that it made, in that order, and
    `used` is what it was given from outside. `best` is the index of its first best move, and the node's
    true value lies between `low` and `high`. The counts include all the calls below, as if none were
    shared. `skipped` counts leaves, and is 0 where their number is not known.
    """

    __slots__ = ("alpha", "beta", "high", "low", "node", "value")

    # As they are at a leaf. Most visits are of leaves, so only an `InnerVisit` stores its own.
    children: tuple["Visit", ...] = ()
    used: tuple[object, ...] = ()
    best: int | None = None
    is_cut_off = False
    visited = read = steps = 1
    skipped = cutoffs = 0

    def __init__(self, node: Node, alpha: Value, beta: Value, value: Value):
        self.node = node
        self.alpha, self.beta = alpha, beta
        self.value = self.low = self.high = value

    def levels(self) -> Iterator[set["Visit"]]:
        """This call, the distinct calls that it made, those that they made, and so on."""
        level = {self}
        while level:
            yield level
            level = {child for visit in level for child in visit.children}

    @property
    def cutoff(self) -> str | None:
        """`beta` or `alpha`, where children were skipped."""
        return ("beta" if self.node.kind is MAX else "alpha") if self.is_cut_off else None

    @property
    def claim(self) -> Claim:
        return Claim.about(self.value, self.low, self.high)


class InnerVisit(Visit):
    __slots__ = ("best", "children", "cutoffs", "is_cut_off", "read", "skipped", "steps", "used", "visited")

    def record(
        self, role: Kind, indices: list[int], children: list[Visit], used: list[object], own_steps: int
    ) -> None:
        """`children[n]` was a call at the child `indices[n]`."""
        node, searched = self.node, dict(zip(indices, children, strict=True))
        self.children, self.used, self.best = tuple(children), tuple(used), None
        self.is_cut_off = cuts = 0 < len(searched) < len(node.children)
        if searched:
            self.low, self.high, self.best = prove(node, role, searched)
        else:  # The value came from outside, and is exact only inside the window.
            self.low = -INF if self.value <= self.alpha else self.value
            self.high = INF if self.value >= self.beta else self.value
        visited, read, skipped, cutoffs, steps = 1, 0, 0, int(cuts), own_steps + cuts + 1
        if cuts and node.counted:
            skipped = node.leaves - sum([child.node.leaves for child in searched.values()])
        for child in children:
            visited += child.visited
            read += child.read
            skipped += child.skipped
            cutoffs += child.cutoffs
            steps += child.steps
        self.visited, self.read, self.skipped = visited, read, skipped
        self.cutoffs, self.steps = cutoffs, steps
