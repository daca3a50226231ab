"""A graph whose nodes and edges have attributes, as DOT, GraphML and networkx hold one, read as a tree."""

import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from treeviz.formats.common import captions
from treeviz.formats.common.graph import Graph
from treeviz.formats.common.messages import quoted
from treeviz.formats.common.probabilities import without_float_error
from treeviz.formats.common.vocabulary import FIELDS, kind_named
from treeviz.tree.errors import InputWarning, ReadError, TreevizError
from treeviz.tree.node import CHANCE, MAX, MIN, Kind, Node
from treeviz.tree.progress import REPORT_EVERY, counted
from treeviz.tree.values import Value

Attributes = dict[str, str]

_SHAPES = {"triangle": MAX, "invtriangle": MIN, "circle": CHANCE, "ellipse": CHANCE, "oval": CHANCE}
_SIZES = ("width", "height", "fontsize", "penwidth", "margin", "peripheries", "orientation", "x", "y")
_BARE_SHAPES = ("plaintext", "plain", "none", "note")


class Item(NamedTuple):
    attributes: Attributes
    line: int | None = None


class Link(NamedTuple):
    tail: Hashable
    head: Hashable
    attributes: Attributes
    line: int | None = None


class AttributedGraph:
    """Both ends of every link must be among the nodes."""

    def __init__(self, directed: bool = True):
        self.directed = directed
        self.nodes: dict[Hashable, Item] = {}
        self.links: list[Link] = []

    def tree(self, root: Kind | None) -> Node:
        nodes, links = self._without_ornaments()
        below: dict[Hashable, list[Link]] = defaultdict(list)
        for link in counted("Reading", links if self.directed else _directed(nodes, links), REPORT_EVERY):
            below[link.tail].append(link)
        shaped = _kinds_by_shape({name: nodes[name] for name in below})
        numbered = any(
            captions.is_number(str(name)) and (name in below or _holds_a_number(item.attributes))
            for name, item in counted("Reading", nodes.items(), REPORT_EVERY)
        )
        graph = Graph()
        for name, (attributes, line) in counted("Reading", nodes.items(), REPORT_EVERY):
            vertex = graph.node(name, line=line)
            with _blaming(name, line):
                vertex.estimate = _number(attributes, FIELDS["estimate"])
                if name in below:
                    vertex.label = _name(name, attributes)
                    vertex.kind = _kind(name, attributes) or shaped.get(name)
                else:
                    vertex.label, vertex.value = _leaf(name, attributes, numbered)
        for name, row in counted("Reading", below.items(), REPORT_EVERY):
            _add_edges(graph, name, row)
        _warn_of_guessed_chance(graph, [name for name in shaped if not _kind(name, nodes[name].attributes)])
        return graph.tree(root)

    def _without_ornaments(self) -> tuple[dict[Hashable, Item], list[Link]]:
        """Less what only serves a picture: invisible nodes and edges, and words that stand alone."""
        nodes = {
            name: item
            for name, item in counted("Reading", self.nodes.items(), REPORT_EVERY)
            if _is_real(item)
        }
        links = [
            link
            for link in counted("Reading", self.links, REPORT_EVERY)
            if _is_real(link) and link.tail in nodes and link.head in nodes
        ]
        linked = {link.tail for link in links} | {link.head for link in links}
        for name in nodes.keys() - linked if links else ():
            attributes = nodes[name].attributes
            if attributes.get("shape") in _BARE_SHAPES and not captions.is_number(_text(name, attributes)):
                del nodes[name]
        return nodes, links


def _is_real(part: Item | Link) -> bool:
    return part.attributes.get("decoration") != "true" and "invis" not in part.attributes.get("style", "")


@contextmanager
def _blaming(name: Hashable, line: int | None) -> Iterator[None]:
    try:
        yield
    except TreevizError as error:
        raise ReadError(f"at {quoted(name)}, {error}", line) from None


def _directed(nodes: Mapping[Hashable, Item], links: list[Link]) -> list[Link]:
    """Undirected links, pointing away from the root."""
    top = next((name for name in nodes if str(name).lower() == "root"), None)
    tops = nodes.keys() - {link.head for link in links}
    if not links or (len(tops) == 1 and (top is None or top in tops)):
        return links  # each was written with the parent first
    around: dict[Hashable, list[Link]] = defaultdict(list)
    for link in counted("Reading", links, REPORT_EVERY):
        around[link.tail].append(link)
        around[link.head].append(link)
    if top is None:
        cause = "the edges have no direction, so the root is unknown; name it “root”, or direct the edges"
        raise ReadError(cause, links[0].line)
    turned: list[Link] = []
    reached: dict[Hashable, Link | None] = {top: None}
    waiting = [top]
    while waiting:
        parent = waiting.pop()
        for link in around[parent]:
            if link is not reached[parent]:
                child = link.head if link.tail == parent else link.tail
                if child in reached:
                    raise ReadError(f"there is a cycle through {quoted(child)}, which no tree has", link.line)
                reached[child] = link
                waiting.append(child)
                turned.append(link._replace(tail=parent, head=child))
    return turned + [link for link in links if link.tail not in reached]


def _number(attributes: Attributes, keys: Sequence[str]) -> Value | None:
    for key in keys:
        if attributes.get(key, "").strip():
            return captions.value_of(attributes[key])
    return None


def _text(name: Hashable, attributes: Attributes) -> str:
    """What a drawing of the node would say."""
    return attributes.get("label", attributes.get("name", str(name))).strip()


def _name(name: Hashable, attributes: Attributes) -> str | None:
    if "name" in attributes:
        return attributes["name"]
    return attributes["label"].strip() or None if "label" in attributes else _chosen(name)


def _chosen(name: Hashable) -> str | None:
    """An id, if a person chose it rather than a counter."""
    return None if re.fullmatch(r"n?\d+(::n\d+)*", str(name)) else str(name)


def _kind(name: Hashable, attributes: Attributes) -> Kind | None:
    if (word := attributes.get("kind", "").strip()) and not kind_named(word):
        raise TreevizError(f"the kind {quoted(word)} is none of max, min, chance and leaf")
    kinds = (kind_named(attributes[key]) for key in FIELDS["kind"] if key in attributes)
    return next(filter(None, kinds), None) or captions.kind(_text(name, attributes))


def _holds_a_number(attributes: Attributes) -> bool:
    return any(captions.is_number(text) for key, text in attributes.items() if key not in _SIZES)


def _leaf(name: Hashable, attributes: Attributes, numbered: bool) -> tuple[str | None, Value | None]:
    """Its name and value. The id is the last resort, unless the nodes are merely `numbered`."""
    if (value := _number(attributes, FIELDS["value"])) is not None:
        label = _name(name, attributes)
        repeats = "name" not in attributes and label is not None and captions.is_number(label)
        return None if repeats else label, value
    for key in ("label", "xlabel", "name"):
        if captions.is_bound(text := attributes.get(key, "")):
            raise TreevizError(f"{quoted(text)} is a bound, but a leaf needs an exact value")
        if found := captions.named_value(text):
            label = _name(name, attributes) if key == "xlabel" else _chosen(name)
            return found[0] or label, found[1]
    if numbered or "label" in attributes or ":" in str(name):
        return None, None
    return captions.named_value(str(name)) or (None, None)


def _kinds_by_shape(inner: Mapping[Hashable, Item]) -> dict[Hashable, Kind]:
    """One shape for every node means nothing, and a circle means chance only beside MAX's triangle."""
    kinds = {name: _shape(item.attributes) for name, item in counted("Reading", inner.items(), REPORT_EVERY)}
    used = set(kinds.values())
    if len(used) == 1 and len(kinds) > 1:
        return {}
    return {name: kind for name, kind in kinds.items() if kind and (kind is not CHANCE or MAX in used)}


def _shape(attributes: Attributes) -> Kind | None:
    kind = _SHAPES.get(attributes.get("shape", "").lower())
    return MIN if kind is MAX and attributes.get("orientation") in ("180", "60") else kind


def _add_edges(graph: Graph, parent: Hashable, row: list[Link]) -> None:
    with _blaming(parent, row[0].line):
        places = [_number(link.attributes, ("order",)) for link in row]
        if 0 < places.count(None) < len(places):
            raise TreevizError("only some edges have an “order”; give one to each, or to none")
        if None not in places:
            row = [row[index] for index in sorted(range(len(row)), key=lambda index: places[index] or 0)]
        labels = [link.attributes.get("label", "").strip() or None for link in row]
        odds = [_number(link.attributes, FIELDS["probability"]) for link in row]
        if odds.count(None) == len(odds):
            labels, odds = captions.moves_and_odds(labels, graph.vertices[parent].kind)
        odds = without_float_error(odds)
    for link, label, share in zip(row, labels, odds, strict=True):
        graph.edge(parent, link.head, move=link.attributes.get("move", label), probability=share)


def _warn_of_guessed_chance(graph: Graph, shaped: list[Hashable]) -> None:
    for vertex in map(graph.vertices.__getitem__, shaped):
        if vertex.kind is CHANCE and all(edge.probability is None for edge in vertex.edges):
            cause = f"the circle {vertex} is read as chance, with equally likely outcomes; or give it a kind"
            warnings.warn(str(vertex.fault(cause)), InputWarning, stacklevel=2)
            return
