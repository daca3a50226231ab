"""Where Tab leads: from leaf to leaf, or from node to node as a page is read."""

from treeviz.tree import bulk
from treeviz.tree.node import Node, Path


def next_leaf(tree: Node, path: Path, direction: int) -> Path | None:
    """The leaf after or before `path`, if any. The one after an inner node is its own first leaf."""
    number = bulk.leaves_before(tree, path) + (0 if direction > 0 and tree.at(path).children else direction)
    return bulk.leaf_path(tree, number) if 0 <= number < tree.leaves else None


def next_in_rows(tree: Node, path: Path, direction: int) -> Path | None:
    """The neighbour in the same row or, past its end, the first node of the next row."""
    depth = len(path) + direction
    around = _first_at(tree, (), depth, direction) if 0 <= depth <= tree.height else None
    return next_in_row(tree, path, direction) or around


def next_in_row(tree: Node, path: Path, direction: int) -> Path | None:
    for level in reversed(range(len(path))):
        row = tree.at(path[:level]).children
        for index in range(path[level] + direction, len(row) if direction > 0 else -1, direction):
            if level + 1 + row[index].height >= len(path):
                return _first_at(tree, (*path[:level], index), len(path), direction)
    return None


def _first_at(tree: Node, path: Path, depth: int, direction: int) -> Path:
    """The first node at `depth` below `path`, going in `direction`. There must be one."""
    node = tree.at(path)
    while (below := depth - len(path)) > 0:
        indices = range(len(node.children))[::direction]
        index = next(index for index in indices if node.children[index].height >= below - 1)
        node, path = node.children[index], (*path, index)
    return path
