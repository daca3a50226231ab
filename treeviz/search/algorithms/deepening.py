"""One pass of iterative deepening: at each position, the move that was best there before is tried first."""

from collections.abc import Hashable, Mapping, Sequence

from treeviz.search.algorithms.base import CodeLine, Extension, SearchAlgorithm, Sentences
from treeviz.search.bounds import Proof, Returned
from treeviz.search.frame import Frame, Shown
from treeviz.search.names import Names
from treeviz.search.place import Place
from treeviz.search.requests import ENTER, Requests, Use
from treeviz.search.visit import Visit
from treeviz.tree.node import CHANCE, MAX, Node
from treeviz.tree.values import Value, count

BestMoves = dict[Hashable, tuple[int, Hashable]]
"""For each position, its best move and where that led. It lasts through the passes."""


class Deepening(Extension):
    def __init__(self, inner: SearchAlgorithm, best_moves: BestMoves, depth: int):
        super().__init__(inner)
        self._best_moves, self._depth = best_moves, depth

    def call(self, node: Node, alpha: Value, beta: Value, moves: Sequence[int] | None = None) -> Requests:
        if self.role(node) is CHANCE:
            return (yield from self.inner.call(node, alpha, beta))
        first = yield Use(self._recall, node)
        order = [first, *range(first), *range(first + 1, len(node.children))] if first else None
        return (yield from self.inner.call(node, alpha, beta, order))

    def prove(self, visit: Visit, searched: Mapping[int, Returned]) -> Proof:
        """The driver asks this once, as a call ends, so it is here that the best move is remembered."""
        node = visit.node
        if self.role(node) is not CHANCE:
            values = [child.value for child in searched.values()]
            index = [*searched][values.index(max(values) if node.kind is MAX else min(values))]
            self._best_moves[node.position] = index, node.children[index].position
        return self.inner.prove(visit, searched)

    def _recall(self, node: Node) -> int | None:
        """Unless the moves are sorted differently now, no other child of a game's node is made for this."""
        if (best := self._best_moves.get(node.position)) is None:
            return None
        index, position = best
        if index < len(node.children) and node.children[index].position == position:
            return index
        return next((at for at, child in enumerate(node.children) if child.position == position), None)

    def view(self, frame: Frame, place: Place) -> Shown:
        view, above = self.inner.view(frame, place), place.parent and frame.current(place.parent)
        if view.badge or not above or not above.first <= frame.step <= above.last or frame.done:
            return view
        return view._replace(badge="first") if _earlier_best(above) == place.index else view

    def pseudocode(self, frame: Frame) -> list[CodeLine]:
        lines = self.inner.pseudocode(frame)
        return [
            line._replace(text=line.text.replace("for child in node:", "for child, earlier best first:"))
            for line in lines
        ]

    def tell(self, frame: Frame, names: Names) -> Sentences:
        (what, why), place = self.inner.tell(frame, names), frame.place
        if frame.event is not ENTER:
            return what, why
        if place.parent is None:
            what = f"Pass {self._depth} searches {count(self._depth, 'ply', 'plies')} deep. {what}"
        if (first := _earlier_best(place)) is not None:
            why += (
                f" The best move here was {names.move_to(place.child(first))} last time, "
                "so it is tried first."
            )
        return what, why


def _earlier_best(place: Place) -> int | None:
    """The index that was recalled, which is the only number among the answers that the call got."""
    return next((answer for answer in (place.visit.used if place.visit else ()) if type(answer) is int), None)
