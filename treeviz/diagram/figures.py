"""How one node, and the edge to it, look in each state."""

import math
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from treeviz.diagram.boards import draw_board
from treeviz.diagram.folding import LayoutItem
from treeviz.diagram.marks import (
    Box,
    Form,
    Line,
    Mark,
    Point,
    Shape,
    Stamp,
    Text,
    fitted_size,
    text_width,
)
from treeviz.diagram.metrics import (
    COUNT_SIZE,
    NAME_SIZE,
    NOTE_SIZE,
    STUB,
    STUB_GAP,
    VALUE_SIZE,
    Metrics,
    name_offset,
)
from treeviz.diagram.scene import Deferred, Figure
from treeviz.diagram.theme import Ink
from treeviz.games.game import Board, Game
from treeviz.search.bounds import Claim
from treeviz.search.place import Place
from treeviz.tree.node import CHANCE, LEAF, MAX, MIN
from treeviz.tree.values import count, show

FORMS = {MAX: Form.UP, MIN: Form.DOWN, CHANCE: Form.ELLIPSE, LEAF: Form.ROUNDED}
FILLS = {MAX: Ink.MAX, MIN: Ink.MIN, CHANCE: Ink.CHANCE, LEAF: Ink.PAPER}
_LEAF = FORMS[LEAF], FILLS[LEAF]
HORIZON = Form.RECTANGLE, Ink.RULE


class State(Enum):
    """Of a node or of an edge."""

    WAITING = auto()
    SKIPPED = auto()
    ACTIVE = auto()
    SEARCHED = auto()
    BEST = auto()  # an edge: the best move so far
    MARKED = auto()  # on the principal variation, or the source of a bound

    __hash__ = object.__hash__  # as for Ink


EDGE_PENS = {
    State.WAITING: (Ink.FAINT, 1.0, False),
    State.SKIPPED: (Ink.FAINT, 1.0, True),
    State.ACTIVE: (Ink.ACTIVE, 3.2, False),
    State.SEARCHED: (Ink.TEXT, 1.0, False),
    State.BEST: (Ink.TEXT, 2.6, False),
    State.MARKED: (Ink.ACCENT, 4.5, False),
}
_THIN = State.WAITING, State.SKIPPED, State.SEARCHED
_OFFSETS = {Form.UP: 15, Form.DOWN: -15}  # a triangle's value goes where it is wide
NODE_PENS = {
    State.WAITING: (Ink.MUTED, 1.0, False),
    State.SKIPPED: (Ink.FAINT, 1.2, True),
    State.ACTIVE: (Ink.ACTIVE, 3.0, False),
    State.SEARCHED: (Ink.TEXT, 1.5, False),
    State.MARKED: (Ink.ACCENT, 3.0, False),
}


class FigureState(NamedTuple):
    """All that can change about a figure from step to step."""

    node: State
    edge: State
    claim: Claim | None
    struck: bool


def draw_figure(item: LayoutItem, parent: LayoutItem | None, state: FigureState, metrics: Metrics) -> Figure:
    body = _body(item, state, metrics)
    top, bottom = item.y - item.height / 2, item.y + item.height / 2
    marks: list[Mark] = []
    handle = edge = None
    if item.siblings > 1:
        handle = body.box
    elif item.folded:
        handle = Box(item.x - 28, bottom + 1, item.x + 28, bottom + 38)  # the triangle and its count
    elif item.children:
        handle = Box(item.x - 9, bottom - 4, item.x + 9, bottom + 14)
    left, right = item.x - item.left, item.x + item.right
    if parent:
        points = route(item, parent)
        if points[0][1] < parent.fork and state.edge in _THIN and item is not parent.children[0]:
            points = points[1:]  # or it would streak the stem of a highlighted sibling
        edge = Line(points, *EDGE_PENS[state.edge])
        left, top, right = min(left, parent.x), points[0][1], max(right, parent.x)
        if state.struck:
            marks += strike(*edge.points[-2:])
            if item is parent.children[-1]:
                marks.append(_cutoff_label(parent, edge, item.stubbed))
                right = max(right, marks[-1].box.right)
    box = Box(left, top, right, bottom + 50)
    details = Deferred(_details, item, body, state, metrics, *marks)
    game = metrics.trace.game if item.siblings == 1 else None
    board = Deferred(_board, game, item, body, state) if game else ()
    return Figure(item.path, item.place, item.siblings, item.folded, edge, body, details, handle, box, board)


def _board(game: Game[Any], item: LayoutItem, body: Shape, state: FigureState) -> list[Stamp]:
    board, parent = game.picture(item.place.node.position), item.place.parent
    before = game.picture(parent.node.position) if parent else None
    parts = _whole_board(board, body.width, body.height, state.node is State.SKIPPED, before)
    return [Stamp(parts, body.x, body.y)]


@lru_cache(maxsize=512)
def _whole_board(
    board: Board, width: float, height: float, faded: bool, before: Board | None
) -> tuple[Stamp, ...]:
    """Equal boards are one object, which the canvas then draws only once."""
    return tuple(
        draw_board(board, Box(-width / 2, -height / 2, width / 2, height / 2).grown(-4), faded, before)
    )


def _details(
    item: LayoutItem, body: Shape, state: FigureState, metrics: Metrics, *others: Mark
) -> list[Mark]:
    marks = _contents(item, body, state, metrics)
    if item.row and (label := metrics.edge_label(item)):
        ink = Ink.FAINT if state.node is State.SKIPPED else Ink.MUTED
        marks.append(Text(label, item.x + STUB_GAP, body.box.top - 9, NOTE_SIZE, ink, flush_left=True))
    return [*marks, *(_skirt(item, state, metrics) if item.folded else ()), *others]


def route(item: LayoutItem, parent: LayoutItem) -> tuple[Point, ...]:
    """Down the parent's stem if it has one, across, and down the stub that carries a label."""
    bottom, top = parent.y + parent.height / 2, item.y - item.height / 2
    stem = ((parent.x, parent.fork),) if parent.fork > bottom else ()
    stub = ((item.x, top - STUB),) if item.stubbed else ()
    return (parent.x, bottom), *stem, *stub, (item.x, top)


def strike(start: Point, end: Point) -> list[Line]:
    """Two strokes across an edge."""
    x, y = _strike_centre(start, end)
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    # Aslant, or on an upright edge they would read as an equals sign.
    dx, dy = 7.5 * math.cos(angle + 1.2), 7.5 * math.sin(angle + 1.2)
    centres = [(x + d * math.cos(angle), y + d * math.sin(angle)) for d in (-2.8, 2.8)]
    return [Line(((cx - dx, cy - dy), (cx + dx, cy + dy)), Ink.CUT, 2.2) for cx, cy in centres]


def _strike_centre(start: Point, end: Point) -> Point:
    """Near the child, where the edges of a family are furthest apart, but clear of its top."""
    along = max(0.5, 1 - max(22 / math.dist(start, end), 10 / max(1, end[1] - start[1])))
    return start[0] + along * (end[0] - start[0]), start[1] + along * (end[1] - start[1])


def _cutoff_label(parent: LayoutItem, edge: Line, stubbed: bool) -> Text:
    start, end = edge.points[-2:]
    x, y = (start[0] - 6, start[1] - 3) if stubbed else _strike_centre(start, end)
    text = "β cutoff" if parent.place.node.kind is MAX else "α cutoff"
    return Text(text, x + 13, y - 5, NOTE_SIZE, Ink.CUT, bold=True, flush_left=True)


def _body(item: LayoutItem, state: FigureState, metrics: Metrics) -> Shape:
    node, trace = item.place.node, metrics.trace
    if item.siblings > 1:
        form, fill = Form.RECTANGLE, Ink.PAPER if state.node is State.WAITING else Ink.SHADE
    elif not node.is_leaf:
        form, fill = FORMS[LEAF if trace.game else item.place.role], FILLS[node.kind]
    else:
        form, fill = _LEAF if node.estimate is None else HORIZON
    ink, weight, skipped = NODE_PENS[state.node]
    return Shape(
        form, item.x, item.y, item.width, item.height, Ink.PAPER if skipped else fill, ink, weight, skipped
    )


def _contents(item: LayoutItem, body: Shape, state: FigureState, metrics: Metrics) -> list[Mark]:
    node, game = item.place.node, metrics.trace.game
    skipped = state.node is State.SKIPPED
    ink = Ink.FAINT if skipped else Ink.MUTED if state.node is State.WAITING else Ink.TEXT
    if item.siblings > 1:
        left, top, right, bottom = body.box
        return [
            Line(
                ((left + 4, top), (left + 4, top - 4), (right + 4, top - 4), (right + 4, bottom - 4)),
                Ink.FAINT,
            ),
            Text(f"{item.siblings:,}", item.x, item.y - 7, NOTE_SIZE, ink, bold=True),
            Text("moves", item.x, item.y + 9, COUNT_SIZE, ink),
        ]
    hidden = metrics.hides_leaves and not state.claim
    if state.claim or not node.is_leaf:
        value = state.claim.symbols() if state.claim else ""
    else:
        value = "?" if hidden else show(node.value)
    marks: list[Mark] = []
    if game:
        if value:
            size = fitted_size(value, VALUE_SIZE, metrics.claim_width)
            marks.append(Text(value, body.box.right + 5, item.y, size, ink, bold=True, flush_left=True))
        if not hidden and (terms := metrics.name(item.place)):
            marks.append(
                Text(terms, item.x, body.box.bottom + 11, COUNT_SIZE, Ink.FAINT if skipped else Ink.MUTED)
            )
        return marks
    offset = _OFFSETS.get(body.form, 0)
    if value:
        size = fitted_size(value, VALUE_SIZE, item.width * 0.64 if offset else item.width - 8)
        marks.append(Text(value, item.x, item.y + offset, size, ink, bold=True))
    if name := metrics.name(item.place):
        x, y = item.x, body.box.bottom + 11
        if not node.is_leaf:
            x, y = x - name_offset(item, not offset) - text_width(name, NAME_SIZE) / 2, item.y - offset * 0.7
        marks.append(Text(name, x, y, NAME_SIZE, Ink.FAINT if skipped else Ink.MUTED))
    return marks


def _skirt(item: LayoutItem, state: FigureState, metrics: Metrics) -> list[Mark]:
    """A folded subtree: a triangle, filled once it has been searched, and a count."""
    top = item.y + item.height / 2
    skipped = state.node is State.SKIPPED
    fill = {State.WAITING: Ink.PAPER, State.SKIPPED: Ink.PAPER, State.ACTIVE: Ink.HALO}.get(
        state.node, Ink.SHADE
    )
    more = _folded_count(item.place, state, metrics)
    triangle = Shape(Form.UP, item.x, top + 11, 48, 20, fill, Ink.FAINT, 1.0, skipped)
    if state.node is State.MARKED and state.edge is not State.MARKED:
        return [triangle]  # the caption on the source of a bound takes the count's place
    return [triangle, Text(more, item.x, top + 31, COUNT_SIZE, Ink.FAINT if skipped else Ink.MUTED)]


def _folded_count(place: Place, state: FigureState, metrics: Metrics) -> str:
    """The nodes below. If the tree is not counted, those that were visited, or else the node's moves."""
    if metrics.trace.counted:
        return f"{place.node.size - 1:,} more"
    if place.visit and state.node in (State.SEARCHED, State.MARKED):
        return f"{place.visit.visited - 1:,} visited"
    return count(place.node.branching, "move")
