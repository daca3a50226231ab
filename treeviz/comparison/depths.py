"""The value and the best move that a search finds at each depth."""

from typing import NamedTuple

from treeviz.document import Document
from treeviz.search.driver import Driver
from treeviz.search.names import one_line
from treeviz.search.options import Order
from treeviz.search.trace import Trace
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.node import Node
from treeviz.tree.text import without_isolates
from treeviz.tree.values import Value, distance

_MOST_DEPTHS = 12


class DepthResult(NamedTuple):
    """What a search to `depth` finds. By the deepest search, its move is worth `cost` less than the best."""

    depth: int
    value: Value
    move: str | None
    cost: Value


def by_depth(document: Document) -> list[DepthResult]:
    """Down to the end if that is within the limits, otherwise to the document's own depth.

    A depth at which estimates are missing is left out.
    """
    source = document.source
    if isinstance(source, Node):  # numbered, so that a move can be told in every order
        document = document._replace(
            source=source.replace(moves=tuple(map(str, range(len(source.children)))))
        )
    given, last = document.with_options({"order": Order.GIVEN}), document.options.depth
    try:
        last = given.with_options({"depth": None}).tree().height
    except LimitError:
        last = document.search().height if last is None else last
    # A tree may lack the estimates to be sorted at every depth. A game may need its order to fit the limit.
    deepest = (given if isinstance(source, Node) else document).with_options({"depth": last}).search()
    same_names = deepest.options.order is document.options.order or document.options.depth == 0
    shown = deepest if same_names else document.search()
    worths: dict[int, Value] = {}

    def result(depth: int, trace: Trace) -> DepthResult:
        if trace.visit.best is None:
            return DepthResult(depth, trace.visit.value, None, 0)
        key = trace.tree.moves[trace.visit.best]
        index = deepest.tree.moves.index(key)
        if index not in worths:
            worths[index] = Driver(deepest.algorithm).search(deepest.tree.children[index]).value
        own = source.move(index) if isinstance(source, Node) else None
        move = one_line(own) if own else shown.names.phrase(shown.root.child(shown.tree.moves.index(key)))
        return DepthResult(
            depth, trace.visit.value, without_isolates(move), distance(deepest.visit.value, worths[index])
        )

    results = []
    for depth in [*range(1, min(last, _MOST_DEPTHS)), last]:
        searched = document.with_options({"depth": depth})
        try:
            results.append(
                result(depth, deepest if searched.options == deepest.options else searched.search())
            )
        except TreevizError:
            if deepest.game:
                raise
    return results if results and results[-1].depth == last else [*results, result(last, deepest)]
