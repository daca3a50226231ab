"""Trees as networkx graphs, and back."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import networkx as nx

from treeviz.formats.common.listing import entries
from treeviz.formats.graphs.attributed import AttributedGraph, Attributes, Item, Link
from treeviz.runtime import room_for_a_tree
from treeviz.tree.errors import LimitError
from treeviz.tree.node import Kind, Node
from treeviz.tree.progress import REPORT_EVERY, counted
from treeviz.tree.values import exact

_MOST_NODES = 2_000_000  # which take networkx about two gigabytes


def to_graph(tree: Node) -> "nx.DiGraph[int]":
    if tree.size > _MOST_NODES:
        raise LimitError(
            f"{tree.size:,} nodes are past the limit of {_MOST_NODES:,} for networkx; use a smaller tree"
        )
    graph: nx.DiGraph[int] = nx.DiGraph()
    with room_for_a_tree():
        for entry in entries(tree):
            graph.add_node(entry.number, **entry.facts())
            if entry.parent is not None:
                graph.add_edge(entry.parent, entry.number, **entry.edge)
    return graph


def from_graph(graph: "nx.Graph[Any]", root: Kind | None) -> Node:
    copy = AttributedGraph(graph.is_directed())
    with room_for_a_tree():
        for name, data in counted("Reading", graph.nodes(data=True), REPORT_EVERY):
            copy.nodes[name] = Item(_as_text(data))
        for tail, head, data in counted("Reading", list(graph.edges(data=True)), REPORT_EVERY):
            copy.links.append(Link(tail, head, _as_text(data)))
        return copy.tree(root)


def _as_text(data: Mapping[Any, Any]) -> Attributes:
    """A float counts as the decimal that it prints as, so 0.1 is one tenth."""
    return {
        str(key): exact(fact) if type(fact) in (int, Fraction) else str(fact)
        for key, fact in data.items()
        if fact is not None
    }
