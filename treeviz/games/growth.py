"""A game's tree, which grows wherever it is looked at. What a search skips costs nothing."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Final

from treeviz.games.evaluation import Evaluation
from treeviz.games.sizing import size_within_limits
from treeviz.runtime import room_for_a_tree
from treeviz.tree import progress
from treeviz.tree.errors import LimitError
from treeviz.tree.limits import MAX_HEIGHT, MAX_NODES, too_high
from treeviz.tree.node import LEAF, Kind, Node

_POSITIONS_BETWEEN_REPORTS = 500
_TOO_FEW_TO_ESTIMATE = 6_000  # positions

Sorter = Callable[[Kind, Sequence["GameNode"]], Sequence[int]]
"""Given who moves and the children in the game's own order, their indices in the order of the search."""


class Ply:
    """The positions that are `number` moves from the start, with one node for each.

    A node refers to the ply below it and never to its own, so that a tree holds no reference cycle.
    """

    def __init__(
        self, evaluation: Evaluation, depth: int | None, sorter: Sorter | None = None, number: int = 0
    ):
        self.evaluation: Final = evaluation
        self.depth: Final = depth
        self.sorter: Final = sorter
        self.number: Final = number
        self.nodes: dict[Hashable, GameNode] = {}

    @cached_property
    def next(self) -> "Ply":
        return Ply(self.evaluation, self.depth, self.sorter, self.number + 1)

    def node(self, position: Hashable) -> "GameNode":
        return self.nodes.get(position) or self.nodes.setdefault(position, GameNode(position, self.next))


class GameNode(Node):
    """A node that works out each of its attributes when that is first asked for.

    Asking for `size`, `leaves` or `height` grows all that is below, so check `counted` first.
    """

    __slots__ = ("_moves", "below", "counted")

    def __init__(self, position: Hashable, below: Ply):
        self.position, self.below = position, below
        self.label, self.probabilities, self.counted = None, (), False
        self.player = None

    def __getattr__(self, name: str) -> Any:
        """Python calls this only for an attribute that has not been set."""
        if name in ("kind", "is_leaf", "value", "estimate", "_moves"):
            self._evaluate()
        elif name in ("children", "moves"):
            self._grow()
        elif name in ("size", "leaves", "height"):
            self.count()
        else:
            raise AttributeError(name)
        return getattr(self, name)

    def __repr__(self) -> str:
        return super().__repr__() if self.counted else f"<{self.kind} node, not counted>"

    @property
    def branching(self) -> int:
        return len(self._moves or self.children)

    @property
    def plies_left(self) -> int | None:
        return None if self.below.depth is None else self.below.depth - self.below.number + 1

    def _evaluate(self) -> None:
        evaluation, position, plies_left = self.below.evaluation, self.position, self.plies_left
        at_the_limit = plies_left == 0
        if not at_the_limit and (moves := evaluation.game.moves(position)):
            if self.below.number > MAX_HEIGHT:
                raise too_high()
            kind = evaluation.game.to_move(position)
            self._moves, self.value, self.estimate = moves, 0, None
            self.kind, self.is_leaf = kind, False
            return
        estimate = None
        if at_the_limit and not evaluation.game.is_over(position):
            value = estimate = evaluation.estimate(position)
        else:
            value = (evaluation.game.utility if plies_left is None else evaluation.outcome)(position)
        Node.__init__(self, LEAF, value=value, estimate=estimate, position=position)
        self._moves, self.counted = (), True

    def _grow(self) -> None:
        if not (moves := self._moves):  # it is a leaf, or another thread has just grown it
            return
        below = self.below
        labels, children = [label for label, _ in moves], [below.node(position) for _, position in moves]
        if below.sorter:
            order = below.sorter(self.kind, children)
            labels, children = [labels[index] for index in order], [children[index] for index in order]
        self.children, self.moves = tuple(children), tuple(labels)
        self._moves = ()

    def count(self) -> None:
        """Grow the whole subtree. One that would be past the limits is refused before that."""
        if not self.try_to_count(_TOO_FEW_TO_ESTIMATE):
            expected = size_within_limits(self.below.evaluation.game, self.position, self.plies_left)
            _Counter(MAX_NODES, expected).count(self)

    def try_to_count(self, most_positions: int) -> bool:
        try:
            _Counter(most_positions).count(self)
        except LimitError:
            return False
        return True

    def is_within(self, most: int) -> bool:
        return self.try_to_count(most) and self.size <= most


class _Counter:
    def __init__(self, most_positions: int, expected: int | None = None):
        self._most_positions, self._expected = most_positions, expected
        self._positions = self._covered = 0

    def count(self, root: GameNode) -> None:
        with room_for_a_tree():
            self._count(root)

    def _count(self, node: GameNode) -> None:
        self._positions += 1
        if self._positions > self._most_positions:
            raise LimitError(f"the game has more than the limit of {self._most_positions:,} positions")
        if not self._positions % _POSITIONS_BETWEEN_REPORTS:
            progress.report("Generating", self._expected and min(1, self._covered / self._expected))
        before = self._covered
        for child in node.children:
            if not child.counted and isinstance(child, GameNode):
                self._count(child)
        node.add_up()
        node.counted = True
        self._covered = before + node.size
