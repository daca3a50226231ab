"""Minimax, alpha-beta and expectimax: one function, which returns the tree of its own calls."""

from treeviz.runtime import room_for_a_tree
from treeviz.search.options import Options
from treeviz.search.visit import Visit
from treeviz.tree import progress
from treeviz.tree.node import CHANCE, MAX, Node
from treeviz.tree.values import INF, Value, expectation

# Outside games, few nodes are shared: remembering the small ones would cost more than it saves.
_WORTH_REMEMBERING = 32


def search(root: Node, options: Options) -> Visit:
    prunes, clamps, closed = options.prunes, options.clamps, options.closed
    memo: dict[tuple[Node, Value, Value], Visit] = {}
    tally = progress.Tally("Searching", root.size)

    def visit(node: Node, alpha: Value, beta: Value) -> Visit:
        if not node.children:
            return Visit(node, alpha, beta, node.value)
        key = node, alpha, beta
        if key in memo:
            return memo[key]
        before = tally.done
        result = (average if options.role(node) is CHANCE else choose)(node, alpha, beta)
        tally.reach(before + node.size)
        if node.position is not None or node.size > _WORTH_REMEMBERING:
            memo[key] = result
        return result

    def choose(node: Node, alpha: Value, beta: Value) -> Visit:
        maximizing = node.kind is MAX
        v: Value = -INF if maximizing else INF
        a, b, best = alpha, beta, 0
        visits: list[Visit] = []
        for child in node.children:
            result = visit(child, a, b)
            if result.value > v if maximizing else result.value < v:
                v, best = result.value, len(visits)
                if prunes:
                    a, b = (max(a, v), b) if maximizing else (a, min(b, v))
            visits.append(result)
            if prunes and closed(a, b):
                break
        return Visit(node, alpha, beta, returned(v, alpha, beta), tuple(visits), best)

    def average(node: Node, alpha: Value, beta: Value) -> Visit:
        visits = tuple([visit(child, -INF, INF) for child in node.children])
        mean = expectation(node.odds(), [result.value for result in visits])
        return Visit(node, alpha, beta, returned(mean, alpha, beta), visits, mean=mean)

    def returned(v: Value, alpha: Value, beta: Value) -> Value:
        return min(max(v, alpha), beta) if clamps else v

    try:
        with room_for_a_tree():
            return visit(root, -INF, INF)
    finally:
        memo.clear()  # these functions refer to each other, and would keep it until a collection
