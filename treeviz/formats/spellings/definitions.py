"""Joins a text's statements into one tree: a literal, or names that are defined in any order."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence

from treeviz.formats.common.graph import Graph
from treeviz.formats.common.vocabulary import KINDS, kind_named, letters
from treeviz.formats.spellings.literals import Literal
from treeviz.formats.spellings.shapes import (
    Shape,
    field_named,
    is_object,
    kind_in,
    kind_of_sole_key,
    shape_of,
)
from treeviz.formats.spellings.statements import Statement
from treeviz.tree.node import OPPONENT, Kind, Node
from treeviz.tree.progress import report

_WRAPPERS = {"tree", "gametree", "graph", "values", "leafvalues", "leaves", "utilities"}
_STARTS = {"root", "start", "first", "firstplayer", "rootplayer", "roottype", "rootnode", "initial"}


def unwrapped(statements: Sequence[Statement]) -> Iterator[Statement]:
    """`{"title": …, "tree": …}` says what two assignments would."""
    for statement in statements:
        entries = statement.value.items if statement.value.is_dictionary else ()
        keys = {letters(entry.key.text): entry for entry in entries if entry.key and entry.items}
        holds_root = "root" in keys and is_object(keys["root"]) and len(keys) == 1
        if holds_root or keys.keys() & (_WRAPPERS - {"leaves"} if is_object(statement.value) else _WRAPPERS):
            yield from (Statement(entry.key, "=", entry) for entry in entries)
        elif len(statements) == 1 and _is_boxed(statement.value):
            yield statement._replace(value=statement.value.items[0])
        else:
            yield statement


def _is_boxed(literal: Literal) -> bool:
    """Libraries that draw trees take a list of roots, and so `[{"children": …}]` adds no level."""
    return literal.kind == "[" and len(literal.items) == 1 and is_object(literal.items[0])


def first_player(statements: Sequence[Statement]) -> Kind | None:
    """Who moves first by a line such as `root: min` or `maximizing = False`."""
    for name, _, value, _ in statements:
        if name and value.is_atom and _is_setting(name):
            kind = kind_in(field_named(name), value)
            if kind in OPPONENT:
                return kind
    return None


def check_root(statements: Sequence[Statement], tree: Node) -> None:
    """A line such as `root = "A"` must agree with the root that was found."""
    for name, sign, value, _ in statements:
        if not (name and letters(name.text) in _STARTS and value.is_name and not kind_named(value.text)):
            continue
        if sign == ":" and tree.label == name.text:
            cause = f"{value} may be the root or its only child; remove this line, or write [{value.text}]"
            raise value.fault(cause)
        if sign == "=" and tree.label not in (None, value.text):
            raise value.fault(f"{value} is named as the root, but another node is above it")


def _is_setting(name: Literal) -> bool:
    return letters(name.text) in _STARTS or field_named(name) in ("kind", "is max", "is min")


def essential(statements: Sequence[Statement]) -> list[Statement]:
    """Without what only looks like a definition, such as `Topic: pruning` or `depth = 3`."""
    defined = {name.text for name, *_ in statements if name}
    others = statements if len(statements) > 1 else ()
    used = {atom.text for statement in others for atom in _atoms(statement.value)}
    has_brackets = any(not s.value.is_atom and s.value.kind != "line" for s in statements)
    is_linked = bool(defined & used)
    lists = {name.text for name, _, value, _ in statements if name and not value.is_atom}

    def matters(statement: Statement) -> bool:
        name, sign, value, _ = statement
        if name is None or sign == "->" or (not value.is_atom and value.kind != "line"):
            return True
        if name.text in used:
            return True
        if value.is_atom and _is_setting(name) and (kind_in(field_named(name), value) or sign == "="):
            return False
        if value.number is not None:
            # Among lines of children, a value that nothing leads to is a child that was forgotten.
            return name.text in lists or (is_linked and letters(name.text) not in ("depth", "branching"))
        if value.is_atom and sign == "=":
            return False
        items = value.items or [value]
        has_numbers = any(item.number is not None for item in items) and " " not in name.text
        is_row = all(item.number is not None for item in items) and not (sign == "=" and has_brackets)
        return any(item.text in defined for item in items) or is_row or (has_numbers and not has_brackets)

    return list(filter(matters, statements))


def _atoms(literal: Literal) -> Iterator[Literal]:
    stack = [literal]
    while stack:
        literal = stack.pop()
        stack += literal.items
        if literal.is_atom:
            yield literal


def _is_table(statement: Statement, is_alone: bool) -> bool:
    """Whether a dictionary defines a node with each entry, rather than being a node itself."""
    value = statement.value
    if not value.is_dictionary or is_object(value) or (statement.name and statement.sign != "="):
        return False
    if not is_alone or len(value.items) == 1:
        return not kind_of_sole_key(value)
    keys = {entry.key.text for entry in value.items if entry.key}
    if any(atom.text in keys and atom.is_name for atom in _atoms(value)):
        return True
    sides = {field_named(entry.key) for entry in value.items}
    is_nested = any(entry.is_dictionary for entry in value.items) or sides == {"left", "right"}
    return not is_nested and any(entry.items for entry in value.items)


class Assembler:
    def __init__(self, text: str, warn: Callable[[Literal, str], None]):
        self._breaks = [match.end() for match in re.finditer(r"\r\n?|\n", text)]
        self._warn = warn
        self._graph = Graph()
        self._pending: list[tuple[Hashable, Shape]] = []
        self._defined: dict[str, Literal] = {}
        self._has_numbered_nodes = False

    def tree(self, statements: Sequence[Statement], root: Kind) -> Node:
        definitions: list[Statement] = []
        for statement in statements:
            if _is_table(statement, len(statements) == 1):
                definitions += [Statement(entry.key, ":", entry) for entry in statement.value.items]
            else:
                definitions.append(statement)
        is_alone = len(definitions) == 1
        self._has_numbered_nodes = not is_alone and any(
            name and name.number is not None for name, *_ in definitions
        )
        for name, sign, value, _ in definitions:
            report("Reading")
            if name and not (is_alone and sign == "="):
                self._define(name, sign, value)
            elif is_alone or self._can_be_root(value):
                self._add("the tree", shape_of(value), value)
            else:
                raise value.fault("there is more than one tree here; keep one, or put brackets around all")
            while self._pending:
                self._add_children(*self._pending.pop())
        return self._graph.tree(root)

    def _can_be_root(self, value: Literal) -> bool:
        """Whether a list without a name can be the root above the named ones."""
        return "the tree" not in self._graph.vertices and any(atom.is_name for atom in _atoms(value))

    def _define(self, name: Literal, sign: str, value: Literal) -> None:
        self._graph.node(name.text, label=name.text, line=self._line(name))
        if value.is_nothing:
            return
        if value.is_atom and value.text.lower() in KINDS:
            self._graph.node(name.text, kind=kind_named(value.text))
            return
        earlier = self._defined.setdefault(name.text, name)
        if earlier is not name and (sign != "->" or self._graph.vertices[name.text].value is not None):
            raise name.fault(f"{name} is already defined, on line {self._line(earlier)}")
        if not value.is_atom:
            # In `a: [b, c]` the first name is a child's, not the list's own.
            lists_names = not value.is_dictionary and (sign != "=" or all(i.is_atom for i in value.items))
            shape = Shape(value.items) if lists_names else shape_of(value)
        elif sign == "->" or (sign == ":" and value.is_name):
            shape = Shape([Literal(value.kind, value.text, value.start)])
        else:
            shape = Shape(value=value.value())
        self._add(name.text, shape, name)

    def _add(self, name: Hashable, shape: Shape, source: Literal) -> None:
        if shape.reference:
            raise shape.reference.fault(f"{shape.reference} is not a number")
        if shape.unused:
            self._warn(shape.unused, f"{shape.unused} is no field that treeviz knows, and is ignored")
        line = self._line(source)
        self._graph.node(
            name, kind=shape.kind, label=shape.label, value=shape.value, estimate=shape.estimate, line=line
        )
        if shape.children:
            self._pending.append((name, shape))

    def _add_children(self, parent: Hashable, above: Shape) -> None:
        keys: set[str] = set()
        for index, child in enumerate(above.children):
            if index % 256 == 0:
                report("Reading")
            if child.is_atom and not child.key and (child.text,) in self._graph.vertices:
                self._graph.edge(parent, (child.text,))
                continue
            is_numbered = self._has_numbered_nodes and child.is_atom and not child.is_nothing
            shape = Shape(reference=child) if is_numbered else shape_of(child)
            if child.key:
                if child.key.text in keys:
                    raise child.key.fault(f"{child.key} is given twice in one dictionary")
                keys.add(child.key.text)
                _apply_key(child.key, shape, above)
            name: Hashable
            if shape.reference:
                name = shape.reference.text
            elif child.is_atom and not child.key:
                name = (child.text,)  # equal leaves share a node
                self._add(name, shape, child)
            else:
                name = child
                self._add(name, shape, child)
            line = self._line(child)
            self._graph.edge(parent, name, move=shape.move, probability=shape.probability, line=line)

    def _line(self, literal: Literal) -> int:
        return bisect_right(self._breaks, literal.start) + 1


def _apply_key(key: Literal, shape: Shape, above: Shape) -> None:
    """A key names the child, or the edge to a child that has a name already."""
    if above.kind == "chance" and key.number is not None and 0 < key.number < 1:
        shape.probability = key.number
    elif shape.reference or shape.label is not None:
        shape.move = key.text if shape.move is None else shape.move
    else:
        shape.label = key.text
