"""Trees as plain data that compares by value, and trees with every decoration that a file can hold."""

from hypothesis import strategies as st

from tests.strategies import any_trees
from treeviz.tree.node import CHANCE, Node, rebuild

_AWKWARD = ["", "max", "Chance", "inf", "3", "a b", "[,]", "#", "it's", '"', "\\", "“α”", "a\nb", "\ud83d"]


def shape(node: Node) -> tuple:
    moves = [node.move(index) for index in range(len(node.children))]
    odds = node.odds() if node.kind is CHANCE else ()
    return node.kind, node.value, node.label, node.estimate, moves, odds, [*map(shape, node.children)]


@st.composite
def named_trees(draw: st.DrawFn) -> Node:
    names = st.none() | st.sampled_from(_AWKWARD) | st.text(max_size=5)

    def decorate(node: Node, children: tuple[Node, ...]) -> Node:
        moves = tuple(draw(names) for _ in children)
        estimate = draw(st.none() | st.integers(-9, 9)) if children else None
        return node.replace(children=children, label=draw(names), moves=moves, estimate=estimate)

    return rebuild(draw(any_trees()), decorate)
