"""What is written around the nodes: α and β, sums, the source of a bound, the players of the rows."""

from treeviz.diagram.folding import LayoutItem
from treeviz.diagram.marks import Form, Mark, Shape, Text, text_width
from treeviz.diagram.metrics import NOTE_SIZE, PILL_PADDING, Metrics
from treeviz.diagram.theme import Ink
from treeviz.search.names import one_line
from treeviz.search.place import Place
from treeviz.search.replay import Variables
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE, MAX, MIN
from treeviz.tree.text import isolated
from treeviz.tree.values import shorten, show, show_sum

_LEADING = 15
_BEST_MOVE = 140  # the room for its tag


def tag(
    lines: list[str], x: float, y: float, ink: Ink, room: float = 1_000, outlined: bool = True
) -> list[Mark]:
    """Lines of text on a plate centred on `x`, `y`, set smaller if they would be wider than `room`."""
    padding = PILL_PADDING if outlined else 3
    ems = max(text_width(line, 1) for line in lines)
    size = round(min(NOTE_SIZE, (room - 2 * padding) / ems), 1)
    height = len(lines) * _LEADING + padding
    plate = Shape(
        Form.ROUNDED, x, y, ems * size + 2 * padding, height, Ink.PAPER, ink if outlined else None, 1.2
    )
    top = y - (len(lines) - 1) * _LEADING / 2
    return [plate, *(Text(line, x, top + i * _LEADING, size, ink) for i, line in enumerate(lines))]


def pill(item: LayoutItem, now: Variables, metrics: Metrics, asking: bool) -> list[Mark]:
    """The window of a call under way, or the sum that a node of chance has built up."""
    ink, room = Ink.ACCENT, metrics.pill_width
    if item.place.role is CHANCE:
        lines, room = _sum(item.place, now, 0 if metrics.pill_below else 3), metrics.sum_width
    elif window := now.window:
        lines = [f"α {show(window.alpha)}", f"β {show(window.beta)}"]
        closed = window.closed and not asking
        ink = Ink.CUT if closed else ink
        if closed:
            lines[1] = f"{window.closed} {lines[1]}"
            room += metrics.gap  # the sign is worth the gap to the next node
        if not metrics.pill_stacked:
            lines = [(" " if closed else "\u2003").join(lines)]
    else:
        lines = []
    if not lines or (metrics.pill_below and item.folded):
        return []
    if metrics.pill_below:
        return tag(lines, item.x, item.floor + 17, ink, room)
    width = min(room, max(text_width(line, NOTE_SIZE) for line in lines) + 2 * PILL_PADDING)
    return tag(lines, item.x + item.width / 2 + 4 + width / 2, item.y, ink, room)


def _sum(place: Place, now: Variables, most_terms: int) -> list[str]:
    if not now.taken:
        return []
    if now.taken > most_terms:
        return [f"Σ {show(now.v)}"]
    terms = [show_sum([term]) for term in place.terms(0, now.taken)]
    return [terms[0], *(f"+ {term}" for term in terms[1:]), f"= {show(now.v)}"]


def source(bound: str, item: LayoutItem, row: list[LayoutItem], metrics: Metrics) -> list[Mark]:
    """Says that α or β comes from a leaf, or from within a fold. It keeps below the names of the leaves."""
    where = "here" if item.place.node.is_leaf else "below"
    roomy = not metrics.pill_below and not any(other.children or other.folded for other in row)
    named = any(metrics.name(other.place) for other in row if other.place.node.is_leaf)
    y = item.floor + (32 if item.folded or named else 11)
    return tag(
        [f"{bound} {'comes from' if roomy else 'from'} {where}"], item.x, y, Ink.ACCENT, outlined=False
    )


def best_move(root: LayoutItem, metrics: Metrics) -> list[Mark]:
    """Beside the root, where no edge runs."""
    child = metrics.trace.principal_variation[1]
    name = one_line(child.move) if child.move else metrics.trace.names.of(child) or f"no. {child.index + 1:,}"
    text = f"best move: {isolated(shorten(name, 12))}"
    width = min(_BEST_MOVE, text_width(text, NOTE_SIZE) + 2 * PILL_PADDING)
    return tag([text], best_move_end(root, metrics) - _BEST_MOVE + width / 2, root.y, Ink.ACCENT, _BEST_MOVE)


def best_move_end(root: LayoutItem, metrics: Metrics) -> float:
    return root.x + root.right + 6 + _BEST_MOVE


def levels(rows: list[list[LayoutItem]], trace: Trace, right: float) -> tuple[Text, ...]:
    """Who moves in each row, where that is one player."""
    names = {MAX: "MAX", MIN: "MIN", CHANCE: "Chance"}
    if trace.game and trace.game.players != ("MAX", "MIN"):
        names[MAX], names[MIN] = (
            f"{isolated(shorten(one_line(who), 10))} · {kind.upper()}"
            for who, kind in zip(trace.game.players, (MAX, MIN), strict=True)
        )
    x = right - max(text_width(names[kind], NOTE_SIZE, bold=True) for kind in names) - 8
    texts = []
    for row in rows:
        kinds = {item.place.node.kind for item in row if not item.place.node.is_leaf}
        if len(kinds) == 1:
            texts.append(Text(names[kinds.pop()], x, row[0].y, NOTE_SIZE, Ink.MUTED, True, flush_left=True))
    return tuple(texts)
