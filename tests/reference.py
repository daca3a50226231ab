"""The search written again, plainly, sharing nothing with treeviz's but the tree."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from treeviz.search.options import Options
from treeviz.tree.node import Node, Path, leaf
from treeviz.tree.values import Value


def minimax(node: Node, expectimax: bool = False) -> Value:
    if not node.children:
        return node.value
    values = [minimax(child, expectimax) for child in node.children]
    if node.kind == "chance" or (expectimax and node.kind == "min"):
        return sum(p * value for p, value in zip(_odds(node), values, strict=True) if p)
    return max(values) if node.kind == "max" else min(values)


def _odds(node: Node) -> list[Fraction]:
    return list(node.probabilities) or [Fraction(1, len(node.children)) for _ in node.children]


class Entry(NamedTuple):
    """One step, with the variables of its call and the counts as they are after it."""

    event: str
    path: Path
    v: Value | None
    alpha: Value
    beta: Value
    read: int
    skipped: int
    cutoffs: int


def log(root: Node, options: Options) -> list[Entry]:
    """Every step of alpha-beta, minimax or expectimax, from step 0. The last one's `v` is the result."""
    prunes = options.algorithm == "alphabeta"
    entries = [Entry("START", (), None, -inf, inf, 0, 0, 0)]

    def search(node: Node, path: Path, alpha: Value, beta: Value) -> Value:
        def note(event: str, v: Value, skipped: int = 0) -> Value:
            last = entries[-1]
            counts = last.read + (event == "READ"), last.skipped + skipped, last.cutoffs + (event == "CUT")
            entries.append(Entry(event, path, v, alpha, beta, *counts))
            return v

        if not node.children:
            return note("READ", node.value)
        floor, ceiling = alpha, beta
        averages = node.kind == "chance" or (node.kind == "min" and options.algorithm == "expectimax")
        v = note("ENTER", 0 if averages else {"max": -inf, "min": inf}[node.kind])
        for index, child in enumerate(node.children):
            if averages:
                v = note("TAKE", v + _odds(node)[index] * search(child, (*path, index), -inf, inf))
                continue
            w = search(child, (*path, index), alpha, beta)
            v = max(v, w) if node.kind == "max" else min(v, w)
            if prunes and node.kind == "max":
                alpha = max(alpha, v)
            elif prunes:
                beta = min(beta, v)
            note("TAKE", v)
            rest = node.children[index + 1 :]
            if prunes and rest and (alpha > beta or (alpha == beta and options.convention != "strict")):
                note("CUT", v, sum(not below.children for child in rest for _, below in walk(child)))
                break
        if prunes and options.convention == "fail-hard":
            v = floor if v < floor else ceiling if v > ceiling else v
        return note("FINISH", v)

    search(root, (), -inf, inf)
    return entries


def walk(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every place in preorder."""
    yield path, node
    for index, child in enumerate(node.children):
        yield from walk(child, (*path, index))


def with_leaves(node: Node, value: Callable[[Path, Value], Value], path: Path = ()) -> Node:
    """A copy in which nothing is shared, and each leaf is worth `value(its path, its old value)`."""
    if not node.children:
        return leaf(value(path, node.value))
    children = tuple(with_leaves(child, value, (*path, i)) for i, child in enumerate(node.children))
    return Node(node.kind, children, probabilities=node.probabilities)
