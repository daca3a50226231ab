"""Reads DOT's statements in one pass, with a stack of the subgraphs that are open."""

from dataclasses import dataclass, field
from itertools import pairwise, product

from treeviz.formats.graphs.attributed import AttributedGraph, Attributes, Item, Link
from treeviz.formats.graphs.dot_tokens import Token, tokens
from treeviz.tree.errors import LimitError, ReadError
from treeviz.tree.limits import MAX_HEIGHT, MAX_NODES, too_large
from treeviz.tree.progress import REPORT_EVERY, report

_ARROWS = ("->", "--")
_SPARE_EDGES = 100_000  # beyond one for each character, which only edges between groups can reach
_MOST_ATTRIBUTES = 500  # by name; every node takes a copy of the defaults


@dataclass
class _Scope:
    """A pair of braces, which holds the nodes mentioned from `first_mention` on.

    `chain` holds the groups of nodes so far in a statement like `a -> {b c} -> d`.
    """

    line: int
    defaults: dict[str, Attributes]
    first_mention: int = 0
    chain: list[list[str]] = field(default_factory=list)


class Parser:
    """Fills in `graph`, and the `attributes` of the graph as a whole."""

    def __init__(self, text: str):
        self.graph = AttributedGraph()
        self.attributes: Attributes = {}
        self._tokens = tokens(text)
        self._next = next(self._tokens)
        self._scopes: list[_Scope] = []
        self._mentions: list[str] = []
        self._attribute_names: set[str] = set()
        self._allowance = len(text) + _SPARE_EDGES
        self._is_strict = False
        self._links: dict[tuple[str, str], Link] = {}  # a strict graph merges repeated edges

    def parse(self) -> None:
        self._is_strict = self._skip("strict")
        self.graph.directed = not self._skip("graph")
        if self.graph.directed:
            self._expect("digraph", "“digraph” or “graph”")
        self._skip("id")
        line = self._expect("{", "“{”").line
        self._scopes.append(_Scope(line, {"node": {}, "edge": {}, "graph": self.attributes}))
        while self._scopes:
            self._step(self._scopes[-1])
        self._skip(";")
        self._expect("end", "nothing after the graph’s last “}”")

    def _step(self, scope: _Scope) -> None:
        """Read a statement, as far as the next arrow or brace."""
        token = self._next
        if token.kind in ("subgraph", "{"):
            self._open(scope)
        elif token.kind == "id" or scope.chain:
            name = self._id("a node")
            if not scope.chain and self._skip("="):
                scope.defaults["graph"][name] = self._id("a value")
            else:
                self._nodes(scope, name, token.line)
        elif self._skip("}"):
            self._close(token.line)
        elif token.kind in scope.defaults:
            self._take()
            if self._next.kind != "[":
                raise ReadError(f"{token} is a keyword of DOT; as a name it needs quotes", token.line)
            scope.defaults[token.kind] |= self._attributes()
        elif token.kind == "end":
            raise ReadError("this brace is never closed: a “}” is missing", scope.line)
        elif not self._skip(","):
            self._expect(";", "a node or an edge")

    def _open(self, outer: _Scope) -> None:
        if self._skip("subgraph"):
            self._skip("id")
        if len(self._scopes) > MAX_HEIGHT:
            raise LimitError(f"the subgraphs are nested past the limit of {MAX_HEIGHT:,} levels")
        defaults = {kind: dict(outer.defaults[kind]) for kind in ("node", "edge")}
        line = self._expect("{", "“{”").line
        self._scopes.append(_Scope(line, defaults | {"graph": {}}, len(self._mentions)))

    def _close(self, line: int) -> None:
        first = self._scopes.pop().first_mention
        if self._scopes and (self._scopes[-1].chain or self._next.kind in _ARROWS):
            self._spend(len(self._mentions) - first, line)
            self._extend(self._scopes[-1], list(dict.fromkeys(self._mentions[first:])), line)
        else:
            self._attributes()  # which Graphviz ignores after a subgraph

    def _nodes(self, scope: _Scope, first: str, line: int) -> None:
        names = [first]
        while self._next.kind in (":", ","):
            if self._take().kind == ":":
                self._id("a port")
            elif self._next.kind == "id":
                names.append(self._id("a node"))
        nodes = self.graph.nodes
        self._mentions += names
        for name in names:
            if name not in nodes:
                nodes[name] = Item(dict(scope.defaults["node"]), line)
        if not scope.chain and self._next.kind == "[":
            attributes = self._attributes()
            nodes.update({name: Item(nodes[name].attributes | attributes, line) for name in names})
        else:
            self._extend(scope, names, line)

    def _extend(self, scope: _Scope, names: list[str], line: int) -> None:
        scope.chain.append(names)
        if self._next.kind in _ARROWS:
            # Graphviz would refuse an arrow in an undirected graph, but its meaning is plain.
            self.graph.directed |= self._take().kind == "->"
            return
        attributes = scope.defaults["edge"] | self._attributes()
        for tails, heads in pairwise(scope.chain):
            if len(self.graph.links) + len(tails) * len(heads) > MAX_NODES:
                raise too_large()
            self._spend(len(tails) * len(heads), line)
            for tail, head in product(tails, heads):
                self._link(tail, head, attributes, line)
        scope.chain = []

    def _spend(self, edges: int, line: int) -> None:
        """Keeps the work in proportion to the text."""
        self._allowance -= edges
        if self._allowance < 0:
            raise LimitError(
                f"line {line}: the edges between groups in braces multiply past the limit for a file of "
                "this size; list each node’s own children"
            )

    def _link(self, tail: str, head: str, attributes: Attributes, line: int) -> None:
        link = Link(tail, head, dict(attributes) if self._is_strict else attributes, line)
        if self._is_strict and (first := self._links.setdefault((tail, head), link)) is not link:
            first.attributes.update(attributes)
            return
        self.graph.links.append(link)
        if len(self.graph.links) % (8 * REPORT_EVERY) == 0:
            report("Reading")

    def _attributes(self) -> Attributes:
        attributes = {}
        while self._skip("["):
            while not self._skip("]"):
                key = self._id("an attribute or “]”")
                self._attribute_names.add(key)
                if len(self._attribute_names) > _MOST_ATTRIBUTES:
                    raise LimitError(f"the graph is past the limit of {_MOST_ATTRIBUTES} attribute names")
                self._expect("=", "“=”")
                attributes[key] = self._id("a value")
                if self._next.kind in (",", ";"):
                    self._take()
        return attributes

    def _id(self, wanted: str) -> str:
        parts = [self._expect("id", wanted).text]
        while self._skip("+"):
            parts.append(self._expect("id", "a string after “+”").text)
        return "".join(parts)

    def _take(self) -> Token:
        token, self._next = self._next, next(self._tokens)
        return token

    def _skip(self, kind: str) -> bool:
        return self._next.kind == kind and bool(self._take())

    def _expect(self, kind: str, wanted: str) -> Token:
        if self._next.kind != kind:
            raise ReadError(f"expected {wanted}, but found {self._next}", self._next.line)
        return self._take()
