"""One tree searched in several ways: under each ordering, and to each depth."""

from contextlib import suppress
from typing import NamedTuple

from treeviz.document import Document
from treeviz.search.algorithm import search
from treeviz.search.names import one_line
from treeviz.search.narration import name
from treeviz.search.options import Algorithm, Options, Order
from treeviz.search.ordering import reorder
from treeviz.search.release import release
from treeviz.search.trace import Trace
from treeviz.search.visit import Visit
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.node import CHANCE, Node, postorder
from treeviz.tree.values import Value, distance

_MOST_DEPTHS = 12
_TITLES = {
    Order.WORST: "Alpha–beta, worst first",
    Order.GIVEN: "Alpha–beta, as given",
    Order.REVERSED: "Alpha–beta, reversed",
    Order.EVALUATION: "Alpha–beta, by evaluation",
    Order.BEST: "Alpha–beta, best first",
}
MOST_EFFORTS = len(_TITLES) + 2


class Effort(NamedTuple):
    """The leaves that a search reads. The theoretical best case has no `options`."""

    title: str
    leaves: int
    options: Options | None


class Verdict(NamedTuple):
    """What a search to `depth` finds. By the deepest search, its move is worth `cost` less than the best."""

    depth: int
    value: Value
    move: str | None
    cost: Value


def by_order(document: Document) -> list[Effort]:
    tree, evaluation = document.unordered()
    efforts = [
        Effort(
            "Minimax", tree.leaves, document.options._replace(algorithm=Algorithm.MINIMAX, order=Order.GIVEN)
        )
    ]
    for order, title in _TITLES.items():
        options = document.options._replace(algorithm=Algorithm.ALPHABETA, order=order)
        try:
            ordered = reorder(tree, options, evaluation)
        except TreevizError:
            if order is not Order.EVALUATION or evaluation:
                raise
        else:  # a tree without estimates has no such ordering
            visit = search(ordered, options)
            efforts.append(Effort(title, visit.read, options))
            spent: list[Node | Visit] = [ordered, visit]
            del ordered, visit
            release(spent)
    if _is_uniform(tree):
        b, d = len(tree.children), tree.height
        up, down = (d + 1) // 2, d // 2
        title = f"Knuth–Moore{', if no ties' if document.options.strict else ' best case'}: {b}{_raised(up)} + {b}{_raised(down)} − 1"
        efforts.append(Effort(title, b**up + b**down - 1, None))
    return efforts


def _is_uniform(tree: Node) -> bool:
    """With one branching, one depth, and players who alternate, as the formula assumes."""
    return bool(tree.children) and all(
        len(node.children) == len(tree.children)
        and node.kind is not CHANCE
        and all(child.height == node.height - 1 and child.kind is not node.kind for child in node.children)
        for node in postorder(tree)
        if node.children
    )


def _raised(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def by_depth(document: Document) -> list[Verdict]:
    """Down to the end if that is within the limits, otherwise to the document's own depth.

    Moves are in the given order. A depth at which estimates are missing is left out.
    """
    document = document.with_options({"order": Order.GIVEN})
    last = document.options.depth or 0
    with suppress(LimitError):
        last = document.with_options({"depth": None}).tree().height
    deepest = document.with_options({"depth": last}).search()
    worths: dict[int, Value] = {}

    def verdict(depth: int, trace: Trace) -> Verdict:
        best = trace.visit.best
        if best is None:
            return Verdict(depth, trace.visit.value, None, 0)
        if best not in worths:
            worths[best] = search(deepest.tree.children[best], document.options).value
        cost = distance(deepest.visit.value, worths[best])
        child = deepest.root.child(best)
        move = one_line(child.move) if child.move and not deepest.game else name(deepest, child)
        return Verdict(depth, trace.visit.value, move, cost)

    verdicts = []
    for depth in range(1, min(last, _MOST_DEPTHS)):
        try:
            verdicts.append(verdict(depth, document.with_options({"depth": depth}).search()))
        except TreevizError:
            if deepest.game:
                raise
    return [*verdicts, verdict(last, deepest)]
