"""Turns the captions and branches that a reader found in a drawing into a document."""

import re
from dataclasses import dataclass, field

from treeviz.document import Document
from treeviz.formats.common import captions
from treeviz.formats.common.graph import Graph, refuse_branching
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.notes import Notes
from treeviz.formats.common.vocabulary import field_named_by, kind_named
from treeviz.tree.errors import ReadError
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, postorder
from treeviz.tree.values import Value, expectation, show

_LONGEST = 1_000  # characters of a caption
_COMMENT_MARK = r"\A\s*+(?:#++|//++|/?\*++/?|%++|;++)"
_PLAYER = r"(?i)\b(?:max|min|chance)(?:imi[sz]er)?(?: node)?\b(?:, ?)?"
_TRIANGLES = {"▲": MAX, "△": MAX, "▼": MIN, "▽": MIN}


@dataclass(eq=False)
class Item:
    """A node as it is drawn. `level` is the player named beside it, and a branch may have a label."""

    text: str
    line: int
    level: Kind | None = None
    branches: list[tuple["Item", str | None]] = field(default_factory=list, repr=False)

    def __str__(self) -> str:
        return " ".join(self.text.split())


def lines_of(text: str) -> list[str]:
    """The lines, with Markdown's fences blanked out, and the comment marks too if every line has one."""
    lines = re.split(r"\r\n?|\n", text.replace("\xa0", " ").replace("\u200b", ""))
    lines = ["" if line.strip() in ('"""', "/*", "*/") or "```" in line else line.rstrip() for line in lines]
    if all(re.match(_COMMENT_MARK, line) for line in lines if line) and not re.match(r"\s*+\* ", text):
        return [re.sub(_COMMENT_MARK, lambda mark: re.sub(r"\S", " ", mark[0]), s).rstrip() for s in lines]
    return lines


def player_in(text: str) -> Kind | None:
    """The one player that a caption, or a note in the margin, names."""
    found = {kind_named(word) for word in re.findall(r"[^\W\d_]++", text)} & {MAX, MIN}
    if re.search(
        r"\b(?:(?i:chance)|EXP|AVG|RANDOM)\b|\A(?i:exp|avg|average|random|expect|expectation)\Z", text
    ):
        found.add(CHANCE)
    return found.pop() if len(found) == 1 else captions.kind(text) or _TRIANGLES.get(text[:1])


def valued(text: str) -> tuple[str | None, Value] | None:
    """The name and the value in `3`, `[3]`, `p=3`, `p (3)`, `p (value: 3)`, `p 3` or `3 (p)`."""
    if len(text) > _LONGEST:
        return None
    parts = [part.strip() for part in re.split(r"[()\[\]{}:\n→]|->|(?<![<>!~])=", text) if part.strip()]
    if len(parts) == 1 and re.fullmatch(r"(?i)(?:[a-z]\d*+|value|utility|score) ++\S++", parts[0]):
        parts = parts[0].split()
    numbers = {part: found for part in parts if (found := captions.named_value(part))}
    names = [part for part in parts if part not in numbers]
    if len(numbers) != 1 or len(names) != len(parts) - 1 or captions.is_bound(text):
        return None
    if any(re.match(r"(?i)[-+−]?\.?\d|[-−]\Z|.*\b(?:[αβ]|alpha|beta|depth)\Z", name) for name in names):
        return None
    names = [name for name in names if field_named_by(name) != "value"]
    return " ".join(names) or None, numbers.popitem()[1][1]


def document(items: list[Item], titles: dict[int, str], root: Kind | None, branching: int | None) -> Document:
    """`titles` are the lines around the drawing by number, which may say who moves first."""
    refuse_branching(branching, "a drawing")
    graph = Graph()
    for item in items:
        if item.branches:
            kind = _own_kind(item) or item.level
            graph.node(item, kind=kind, label=_label(item.text), line=item.line)
        else:
            label, value = valued(item.text) or (None, None)
            graph.node(item, label=label, value=value, line=item.line)
    for item in items:
        kind = graph.vertices[item].kind
        moves, odds = captions.moves_and_odds([label for _, label in item.branches], kind)
        if kind is CHANCE and not any(odds):
            warn(f"{quoted(item)} has no probabilities on its branches; they are taken as equal", item.line)
        for (child, _), move, share in zip(item.branches, moves, odds, strict=True):
            graph.edge(item, child, move=move, probability=share, line=item.line)
    notes = Notes("\n".join(titles.get(number, "") for number in range(1, max(titles, default=0) + 1)))
    top = next((vertex for vertex in graph.vertices.values() if not vertex.has_parent), None)
    if top and top.kind:
        tree = graph.tree(root)
    else:
        tree = graph.tree(notes.first_player(root) or _player_by_turns(graph))
        notes.check_player(tree, root)
    _check_backed_up_values(tree, items)
    return Document(tree)


def _own_kind(item: Item) -> Kind | None:
    if len(item.text) > _LONGEST:
        raise ReadError(f"{quoted(item)} is too long for a node's caption", item.line)
    kind = player_in(item.text)
    if kind is None and re.search(_PLAYER, item.text):
        raise ReadError(f"{quoted(item)} names more than one player", item.line)
    return kind


def _label(text: str) -> str | None:
    """An inner node's caption, less its player and the brackets around it."""
    text = " ".join(re.sub(r"\(\)|\[\]", "", re.sub(_PLAYER, "", text, count=1)).split()).strip(" :,=")
    text = re.sub(r"\A[(\[{]([^()\[\]{}]*+)[)\]}]\Z", r"\1", text).strip()
    return text if text != "o" and re.search(r"[\w∞]", text) else None


def _player_by_turns(graph: Graph) -> Kind | None:
    """MIN, where the root names no player and the first level that does would otherwise be out of turn."""
    level, turn = [vertex for vertex in graph.vertices.values() if not vertex.has_parent], MAX
    seen = set(level)
    while level and not any(vertex.kind for vertex in level):
        below = dict.fromkeys(edge.child for vertex in level for edge in vertex.edges)
        level, turn = [vertex for vertex in below if vertex not in seen], OPPONENT[turn]
        seen.update(level)
    named = [vertex for vertex in level if vertex.kind]
    if {vertex.kind for vertex in named} != {OPPONENT[turn]}:
        return None
    warn(f"MIN moves first, since the players take turns down to {named[0]}", named[0].line)
    return MIN


def _check_backed_up_values(tree: Node, items: list[Item]) -> None:
    """A number at an inner node that its leaves do not give may mean that the players are the other way."""
    lines = {_label(item.text): item.line for item in items if item.branches and valued(item.text)}
    values: dict[int, Value] = {}
    for node in postorder(tree) if lines else ():
        below = [values[id(child)] for child in node.children]
        if node.kind is CHANCE:
            value = expectation(node.odds(), below)
        else:
            value = (min if node.kind is MIN else max)(below, default=node.value)
        values[id(node)] = value
        if below and node.label in lines and (drawn := valued(node.label or "")) and drawn[1] != value:
            cause = f"{quoted(node.label)} is taken as a name: this {node.kind.upper()} node is worth"
            return warn(f"{cause} {show(value)}", lines[node.label])
    return None
