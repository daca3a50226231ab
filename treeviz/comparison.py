"""One tree searched in several ways: under each ordering, and to each depth."""

from contextlib import suppress
from typing import NamedTuple

from treeviz.document import Document
from treeviz.search.algorithm import search
from treeviz.search.names import one_line
from treeviz.search.narration import name
from treeviz.search.options import ORDER_NAMES, Algorithm, Options, Order
from treeviz.search.ordering import best_case, reorder
from treeviz.search.release import release
from treeviz.search.trace import Trace
from treeviz.search.visit import Visit
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.node import CHANCE, Node, postorder
from treeviz.tree.values import Value, distance

_MOST_DEPTHS = 12
_ORDERS = Order.WORST, Order.GIVEN, Order.REVERSED, Order.EVALUATION, Order.BEST  # as they are charted
MOST_EFFORTS = len(_ORDERS) + 2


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
    for order in _ORDERS:
        options = document.options._replace(algorithm=Algorithm.ALPHABETA, order=order)
        try:
            ordered = reorder(tree, options, evaluation)
        except TreevizError:
            if order is not Order.EVALUATION or evaluation:
                raise
        else:  # a tree without estimates has no such ordering
            visit = search(ordered, options)
            efforts.append(Effort(f"Alpha–beta, {ORDER_NAMES[order]}", visit.read, options))
            spent: list[Node | Visit] = [ordered, visit]
            del ordered, visit
            release(spent)
    if _is_uniform(tree):
        b, d = len(tree.children), tree.height
        up, down = (d + 1) // 2, d // 2
        case = ", if no ties" if document.options.strict else " best case"
        title = f"Knuth–Moore{case}: {b}{_raised(up)} + {b}{_raised(down)} − 1"
        efforts.append(Effort(title, best_case(b, d), None))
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

    A depth at which estimates are missing is left out.
    """
    source = document.source
    if isinstance(source, Node):  # numbered, so that a move can be told in every order
        document = document._replace(
            source=source.replace(moves=tuple(map(str, range(len(source.children)))))
        )
    given, last = document.with_options({"order": Order.GIVEN}), document.options.depth or 0
    with suppress(LimitError):
        last = given.with_options({"depth": None}).tree().height
    deepest = given.with_options({"depth": last}).search()
    shown = (
        deepest if document.options.order is Order.GIVEN or document.options.depth == 0 else document.search()
    )
    worths: dict[int, Value] = {}

    def verdict(depth: int, trace: Trace) -> Verdict:
        if trace.visit.best is None:
            return Verdict(depth, trace.visit.value, None, 0)
        key = trace.tree.moves[trace.visit.best]
        index = deepest.tree.moves.index(key)
        if index not in worths:
            worths[index] = search(deepest.tree.children[index], document.options).value
        own = source.move(index) if isinstance(source, Node) else None
        move = one_line(own) if own else name(shown, shown.root.child(shown.tree.moves.index(key)))
        return Verdict(depth, trace.visit.value, move, distance(deepest.visit.value, worths[index]))

    verdicts = []
    for depth in [*range(1, min(last, _MOST_DEPTHS)), last]:
        searched = document.with_options({"depth": depth})
        try:
            verdicts.append(
                verdict(depth, deepest if searched.options == deepest.options else searched.search())
            )
        except TreevizError:
            if deepest.game:
                raise
    return verdicts if verdicts and verdicts[-1].depth == last else [*verdicts, verdict(last, deepest)]
