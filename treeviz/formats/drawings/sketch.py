"""Turns the captions and branches that a reader found in a drawing into a document."""

import re
from dataclasses import dataclass, field

from treeviz.document import Document
from treeviz.formats.common import captions
from treeviz.formats.common.graph import Graph, refuse_branching
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.notes import Notes
from treeviz.formats.common.titles import skip
from treeviz.formats.common.vocabulary import field_named_by, kind_named
from treeviz.tree.errors import ReadError
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT, Kind, Node, postorder
from treeviz.tree.progress import REPORT_EVERY, counted
from treeviz.tree.values import Value, expectation, show

_LONGEST = 1_000  # characters of a caption
_COMMENT_MARK = r"\A\s*+(?:#++|//++|/?\*++/?|%++|;++)"
_PLAYER = r"(?i)\b(?:max|min|chance)(?:imi[sz]er)?(?: node)?\b(?:, ?)?"
_TRIANGLES = {"▲": MAX, "△": MAX, "▼": MIN, "▽": MIN}
_LAYOUT = r"(?i)(?:level|layer|depth|ply|node|player|turn|move|root|terminal|leaf|leave)s?|s|to|utilities"
_SHARE = r"(?<![\w./−-])(?:0?\.\d++|\d++/\d++|[\d.]++ ?%)"
_ODDS = (
    r"(?i)(?:\b(?:with )?(?P<word>p|pr|prob|probability|chance)\b(?:\((?P<move>[^()]*+)\))?\.? ?[=:]? ?)?"
    rf"(?P<share>{_SHARE}|(?(word)[01](?:\.0++)?(?=[)\]]|\Z)|(?!)))(?P<unit> (?:chance|prob(?:ability)?)\b)?"
)
_NUMBER = r"[-+−]?\d[\d./]*+"
# A comma with no space or brackets may be part of one number, as in 1,000.
_ROW = (
    rf"(?:(?P<name>[^\W\d][^:=→\n\[]*?) *+(?:[:=→\n]|->|(?=\[)) *+)?"
    rf"(?P<row>(?P<list>\[ *+)?{_NUMBER}(?:(?(list)[, ]|,? ) *+{_NUMBER})++(?(list) *+\]))"
)

_Doubt = tuple[str, int]  # a warning and its line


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
    text = re.sub(r"```(?:[a-z]++(?= *$))?", lambda fence: " " * len(fence[0]), text, flags=re.MULTILINE)
    lines = text.replace("\xa0", " ").replace("\u200b", "").split("\n")
    lines = ["" if line.strip() in ('"""', "/*", "*/") else line.rstrip() for line in lines]
    if all(re.match(_COMMENT_MARK, line) for line in lines if line) and not re.match(r"\s*+\* ", text):
        return [re.sub(_COMMENT_MARK, lambda mark: re.sub(r"\S", " ", mark[0]), s).rstrip() for s in lines]
    return lines


def player_in(text: str) -> Kind | None:
    """The one player that a caption, or a note in the margin, names."""
    found = {kind_named(word) for word in re.findall(r"[^\W\d_]++", text)} & {MAX, MIN}
    if re.search(
        r"\b(?:(?i:chance)|EXP|AVG|RANDOM)\b|\A\W*+(?i:exp(?:ect(?:ation)?)?|avg|average|random)\W*+\Z", text
    ):
        found.add(CHANCE)
    return found.pop() if len(found) == 1 else captions.kind(text) or _TRIANGLES.get(text[:1])


def skip_note(note: str, line: int) -> None:
    """Warn of the words in a margin, other than a player's name and those that any level may have."""
    words = re.findall(r"[^\W\d_]++", note)
    player = player_in(note)
    unread = [w for w in words if not (re.fullmatch(_LAYOUT, w) or field_named_by(w.rstrip("s")) == "value")]
    if unread := [word for word in unread if not player or player_in(word) is not player]:
        shown = " ".join(unread) if player else note.strip(" <-←#/:")
        warn(f"{quoted(shown)} is skipped; a margin may name MAX, MIN or CHANCE", line)
    elif re.search(r"\d", note):
        skip(note, line)


def valued(text: str) -> tuple[str | None, Value] | None:
    """The name and the value in `3`, `[3]`, `p=3`, `p (3)`, `p (value: 3)`, `p 3` or `3 (p)`."""
    if len(text) > _LONGEST:
        return None
    parts = [part.strip() for part in re.split(r"[()\[\]{}:\n→]|->|(?<![<>!~])=", text) if part.strip()]
    if parts and re.fullmatch(r"(?i)(?:value|utility|score) ++\S++", parts[-1]):
        parts[-1:] = parts[-1].split()
    elif len(parts) == 1 and re.fullmatch(r"(?i)[a-z]\d*+ ++\S++", parts[0]):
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
    if long := next((item for item in items if len(item.text) > _LONGEST), None):
        raise ReadError(f"{quoted(long)} is too long for a node's caption", long.line)
    for item in counted("Reading", items, REPORT_EVERY):
        item.branches = [_with_odds(item, *branch) for branch in item.branches]
    items = _with_rows_as_leaves(items)
    graph = Graph()
    doubts = [*_add_nodes(graph, items), *_add_edges(graph, items)]
    for cause, line in dict.fromkeys(doubts):  # each once, though a row may repeat a caption
        warn(cause, line)
    notes = Notes("\n".join(titles.get(number, "") for number in range(1, max(titles, default=0) + 1)))
    top = next((vertex for vertex in graph.vertices.values() if not vertex.has_parent), None)
    if top and top.kind:
        tree = graph.tree(root)
    else:
        tree = graph.tree(notes.first_player(root) or _player_by_turns(graph))
        notes.check_player(tree, root)
    _check_backed_up_values(tree, items)
    return Document(tree)


def _add_nodes(graph: Graph, items: list[Item]) -> list[_Doubt]:
    has_triangles = any(item.text[:1] in _TRIANGLES for item in items)
    doubts = []
    for item in counted("Reading", items, REPORT_EVERY):
        if item.branches:
            is_circle = has_triangles and item.text.startswith(("○", "◯", "●"))
            kind = _own_kind(item) or item.level or (CHANCE if is_circle else None)
            graph.node(item, kind=kind, label=_label(item.text), line=item.line)
            continue
        label, value = valued(item.text) or (None, None)
        if value is None and re.search(r"(?<!\Anode )\b\d", item.text):
            raise ReadError(f"the value of the leaf {quoted(item)} is unclear; write it like p: 3", item.line)
        if label and re.search(r"(?i)\b(?:for|to) min\b", label):
            doubts.append((f"{quoted(label)} is taken as a name; a leaf’s value is MAX’s", item.line))
        graph.node(item, label=label, value=value, line=item.line)
    return doubts


def _add_edges(graph: Graph, items: list[Item]) -> list[_Doubt]:
    doubts = []
    for item in counted("Reading", items, REPORT_EVERY):
        kind = graph.vertices[item].kind
        moves, odds = captions.moves_and_odds([label for _, label in item.branches], kind)
        if kind is CHANCE and not any(odds):
            cause = "has no probabilities on its branches; they are taken as equal"
            doubts.append((f"{quoted(item)} {cause}", item.line))
        for (child, _), move, share in zip(item.branches, moves, odds, strict=True):
            graph.edge(item, child, move=move, probability=share, line=item.line)
            for name in (move, (valued(child.text) or [child.text])[0]):
                if name and re.search(_SHARE, name[:_LONGEST]):
                    doubts.append((f"{quoted(name)} is taken as a name, not a probability", child.line))
    return doubts


def _with_odds(parent: Item, child: Item, label: str | None) -> tuple[Item, str | None]:
    """The branch with its label as `move 0.8`, whether the probability stood there or in the caption."""
    on_label = _odds_in(label) if label and len(label) < _LONGEST else None
    if not (odds := on_label or _odds_in(child.text)):
        return child, label
    rest, is_chance = _text_around(odds), CHANCE in (player_in(parent.text), parent.level)
    if on_label:
        if not (_is_named(odds) or is_chance):
            return child, label
        label = rest
    else:
        leads = re.match(r"[(\[]?[\d./]++(?:[)\]]|:| ?->| ?→) *+\S", child.text)
        is_aside = re.search(rf"[(\[]{re.escape(odds[0])}[)\]]", child.text)
        # A bare number at an inner node is more likely its value.
        is_aside = is_aside if not child.branches or is_chance else None
        has_more = (rest and child.branches) or valued(rest) or re.fullmatch(_ROW, rest)
        if not ((_is_named(odds) or leads or is_aside) and has_more):
            return child, label
        child.text = rest
    return child, " ".join(filter(None, [label, odds["move"], odds["share"]]))


def _odds_in(text: str) -> re.Match[str] | None:
    return max(re.finditer(_ODDS, text), key=_is_named, default=None)


def _is_named(odds: re.Match[str]) -> bool:
    return bool(odds["word"] or odds["unit"] or "%" in odds[0])


def _text_around(found: re.Match[str]) -> str:
    """The text without what was found in it, nor the punctuation that set it apart."""
    before, after = found.string[: found.start()].rstrip(" ,"), found.string[found.end() :]
    if before.endswith(("(", "[")):
        after = after.lstrip(" ,")
    text = re.sub(r" ?(?:\(\)|\[\])", "", before + after)
    return re.sub(r"\A(?:[\s:,→]|->)++", "", text).rstrip(" \n:,")


def _with_rows_as_leaves(items: list[Item]) -> list[Item]:
    """`MIN: 3, 5` is a node with two leaves. A row with no name that is an only child holds its parent's."""
    parents = {i.branches[0][0]: i for i in items if len(i.branches) == 1 and not i.branches[0][1]}
    result = []
    for item in items:
        row = None if item.branches else re.fullmatch(_ROW, item.text)
        if not row or not (row["name"] or row["list"] or item in parents):
            result.append(item)
            continue
        leaves = [Item(number, item.line) for number in re.findall(_NUMBER, row["row"])]
        owner = item if row["name"] else parents.get(item, item)
        if owner is item:
            if not (player_in(item.text) or item.level):
                warn(f"{quoted(item)} is read as a node with {len(leaves)} leaves", item.line)
            item.text = row["name"] or ""
            result.append(item)
        owner.branches = [(leaf, None) for leaf in leaves]
        result += leaves
    return result


def _own_kind(item: Item) -> Kind | None:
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
    """Warn of an inner node's number that its leaves do not give, since MAX and MIN may be swapped."""
    lines = {_label(item.text): item.line for item in items if item.branches and valued(item.text)}
    values: dict[Node, Value] = {}
    for node in postorder(tree) if lines else ():
        below = [values[child] for child in node.children]
        if node.kind is CHANCE:
            value = expectation(node.odds(), below)
        else:
            value = (min if node.kind is MIN else max)(below, default=node.value)
        values[node] = value
        if below and node.label in lines and (drawn := valued(node.label or "")) and drawn[1] != value:
            cause = f"{quoted(node.label)} is taken as a name: this {node.kind.upper()} node is worth"
            warn(f"{cause} {show(value)}", lines[node.label])
            break
