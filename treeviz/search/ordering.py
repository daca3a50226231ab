"""Reorders the players' moves before a search."""

from collections.abc import Callable

from treeviz.games.evaluation import Evaluation
from treeviz.search.algorithm import search
from treeviz.search.options import Algorithm, Options, Order
from treeviz.tree.horizon import estimate_of
from treeviz.tree.node import CHANCE, MAX, Node, rebuild
from treeviz.tree.values import Value


def reorder(root: Node, options: Options, evaluation: Evaluation | None = None) -> Node:
    """Ties keep their order, and so do the outcomes of chance."""
    order = options.order
    if order is Order.GIVEN:
        return root
    score = None
    if order is not Order.REVERSED:
        score = _estimator(evaluation) if order is Order.EVALUATION else _true_values(root, options)

    def sort(node: Node, children: tuple[Node, ...]) -> Node:
        if not children:
            return node
        indices = list(range(len(children)))
        if node.kind is not CHANCE and score is None:
            indices.reverse()
        elif node.kind is not CHANCE and score and len(children) > 1:
            scores = [score(child) for child in node.children]
            indices.sort(key=scores.__getitem__, reverse=(node.kind is MAX) != (order is Order.WORST))
        moves = tuple([node.moves[index] for index in indices]) if node.moves else ()
        return node.replace(children=tuple([children[index] for index in indices]), moves=moves)

    return rebuild(root, sort, "Ordering")


def best_case(b: int, d: int) -> int:
    """The leaves that alpha-beta reads of a uniform tree in the best order, after Knuth and Moore."""
    return int(b ** ((d + 1) // 2) + b ** (d // 2) - 1)


def _true_values(root: Node, options: Options) -> Callable[[Node], Value]:
    values: dict[Node, Value] = {}
    visits = [search(root, Options(Algorithm.MINIMAX) if options.prunes else options)]
    while visits:
        visit = visits.pop()
        if visit.children and visit.node not in values:
            values[visit.node] = visit.value
            visits += visit.children
    return lambda node: values.get(node, node.value)


def _estimator(evaluation: Evaluation | None) -> Callable[[Node], Value]:
    if evaluation is None:
        return lambda node: estimate_of(node, "--order evaluation needs an estimate at each inner node")

    def estimate(node: Node) -> Value:
        over = not node.children and node.estimate is None
        return (evaluation.outcome if over else evaluation.estimate)(node.position)

    return estimate
