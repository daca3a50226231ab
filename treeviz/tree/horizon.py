"""A depth limit on a tree that is given whole."""

from treeviz.runtime import room_for_a_tree
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import LEAF, Node
from treeviz.tree.text import shorten
from treeviz.tree.values import Value


def estimate_of(node: Node, purpose: str, window: str = "") -> Value:
    """A leaf's value, or an inner node's estimate.

    `purpose` begins the error for a missing estimate, and `window` is the window's wording of it.
    """
    if not node.children:
        return node.value
    if node.estimate is None:
        which = f"“{shorten(node.label, 40)}”" if node.label else "one"
        rest = f", and {which} has none; write an estimate like ~4[3, 5], or set it in the editor"
        raise TreevizError(purpose + rest, window=(window or purpose) + rest)
    return node.estimate


def cut_at(root: Node, depth: int, for_a_pass: bool = False) -> Node:
    """Each inner node at `depth` becomes a leaf that is worth its estimate."""
    need = f"{depth} needs an estimate at each inner node of that depth"
    purposes = (
        (f"deepening's pass to depth {need}", "") if for_a_pass else (f"--depth {need}", f"a depth of {need}")
    )
    made: dict[tuple[Node, int], Node] = {}

    def cut(node: Node, left: int) -> Node:
        if node.height <= left:
            return node
        if not left:
            estimate = estimate_of(node, *purposes)
            return Node(LEAF, value=estimate, label=node.label, estimate=estimate, position=node.position)
        if (node, left) not in made:
            made[node, left] = node.replace(children=tuple([cut(child, left - 1) for child in node.children]))
        return made[node, left]

    try:
        with room_for_a_tree():
            return cut(root, depth)
    finally:
        made.clear()  # `cut` is in a reference cycle, which would keep the tree in memory
