"""How one node, and the edge to it, look in each state."""

import math
from enum import Enum, auto
from typing import NamedTuple

from treeviz.diagram.boards import draw_board
from treeviz.diagram.folding import Spot
from treeviz.diagram.marks import Box, Form, Line, Mark, Point, Shape, Text, around, fitted_size, text_width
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
from treeviz.search.visit import Claim
from treeviz.tree.node import CHANCE, LEAF, MAX, MIN
from treeviz.tree.values import show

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


class Look(NamedTuple):
    """All that can change about a figure from step to step."""

    node: State
    edge: State
    claim: Claim | None
    struck: bool


def draw_figure(spot: Spot, parent: Spot | None, look: Look, metrics: Metrics) -> Figure:
    body = _body(spot, look, metrics)
    top, bottom = spot.y - spot.height / 2, spot.y + spot.height / 2
    marks: list[Mark] = []
    handle = edge = None
    if spot.siblings > 1:
        handle = body.box
    elif spot.folded:
        skirt = _skirt(spot, look)
        marks += skirt
        handle = around(mark.box for mark in skirt)
    elif spot.children:
        handle = Box(spot.x - 9, bottom - 4, spot.x + 9, bottom + 14)
    left, right = spot.x - spot.left, spot.x + spot.right
    if parent:
        points = route(spot, parent)
        if points[0][1] < parent.fork and look.edge in _THIN and spot is not parent.children[0]:
            points = points[1:]  # or it would streak the stem of a highlighted sibling
        edge = Line(points, *EDGE_PENS[look.edge])
        left, top, right = min(left, parent.x), points[0][1], max(right, parent.x)
        if look.struck:
            marks += strike(*edge.points[-2:])
            if spot is parent.children[-1]:
                marks.append(_cutoff_label(parent, edge, spot.stubbed))
                right = max(right, marks[-1].box.right)
    box = Box(left, top, right, bottom + 50)
    details = Deferred(_details, spot, body, look, metrics, *marks)
    return Figure(spot.path, spot.place, spot.siblings, spot.folded, edge, body, details, handle, box)


def _details(spot: Spot, body: Shape, look: Look, metrics: Metrics, *others: Mark) -> list[Mark]:
    marks = _contents(spot, body, look, metrics)
    if spot.row and (label := metrics.edge_label(spot)):
        ink = Ink.FAINT if look.node is State.SKIPPED else Ink.MUTED
        marks.append(Text(label, spot.x + STUB_GAP, body.box.top - 9, NOTE_SIZE, ink, flush_left=True))
    return [*marks, *others]


def route(spot: Spot, parent: Spot) -> tuple[Point, ...]:
    """Down the parent's stem if it has one, across, and down the stub that carries a label."""
    bottom, top = parent.y + parent.height / 2, spot.y - spot.height / 2
    stem = ((parent.x, parent.fork),) if parent.fork > bottom else ()
    stub = ((spot.x, top - STUB),) if spot.stubbed else ()
    return (parent.x, bottom), *stem, *stub, (spot.x, top)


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


def _cutoff_label(parent: Spot, edge: Line, stubbed: bool) -> Text:
    start, end = edge.points[-2:]
    x, y = (start[0] - 6, start[1] - 3) if stubbed else _strike_centre(start, end)
    text = "β cutoff" if parent.place.node.kind is MAX else "α cutoff"
    return Text(text, x + 13, y - 5, NOTE_SIZE, Ink.CUT, bold=True, flush_left=True)


def _body(spot: Spot, look: Look, metrics: Metrics) -> Shape:
    node, trace = spot.place.node, metrics.trace
    if spot.siblings > 1:
        form, fill = Form.RECTANGLE, Ink.PAPER if look.node is State.WAITING else Ink.SHADE
    elif node.children:
        form, fill = FORMS[LEAF if trace.game else trace.options.role(node)], FILLS[node.kind]
    else:
        form, fill = _LEAF if node.estimate is None else HORIZON
    ink, weight, skipped = NODE_PENS[look.node]
    return Shape(
        form, spot.x, spot.y, spot.width, spot.height, Ink.PAPER if skipped else fill, ink, weight, skipped
    )


def _contents(spot: Spot, body: Shape, look: Look, metrics: Metrics) -> list[Mark]:
    node, game = spot.place.node, metrics.trace.game
    skipped = look.node is State.SKIPPED
    ink = Ink.FAINT if skipped else Ink.MUTED if look.node is State.WAITING else Ink.TEXT
    if spot.siblings > 1:
        left, top, right, bottom = body.box
        return [
            Line(
                ((left + 4, top), (left + 4, top - 4), (right + 4, top - 4), (right + 4, bottom - 4)),
                Ink.FAINT,
            ),
            Text(f"{spot.siblings:,}", spot.x, spot.y - 7, NOTE_SIZE, ink, bold=True),
            Text("moves", spot.x, spot.y + 9, COUNT_SIZE, ink),
        ]
    veiled = metrics.veiled and not look.claim
    value = (
        look.claim.symbols() if look.claim else "" if node.children else "?" if veiled else show(node.value)
    )
    marks: list[Mark] = []
    if game:
        marks += draw_board(game.picture(node.position), body.box.grown(-4), skipped)
        if value:
            size = fitted_size(value, VALUE_SIZE, metrics.claim_width)
            marks.append(Text(value, body.box.right + 5, spot.y, size, ink, bold=True, flush_left=True))
        if not veiled and (terms := metrics.name(spot.place)):
            marks.append(
                Text(terms, spot.x, body.box.bottom + 11, COUNT_SIZE, Ink.FAINT if skipped else Ink.MUTED)
            )
        return marks
    offset = _OFFSETS.get(body.form, 0)
    if value:
        size = fitted_size(value, VALUE_SIZE, spot.width * 0.64 if offset else spot.width - 8)
        marks.append(Text(value, spot.x, spot.y + offset, size, ink, bold=True))
    if name := metrics.name(spot.place):
        x, y = spot.x, body.box.bottom + 11
        if node.children:
            x, y = x - name_offset(spot, not offset) - text_width(name, NAME_SIZE) / 2, spot.y - offset * 0.7
        marks.append(Text(name, x, y, NAME_SIZE, Ink.FAINT if skipped else Ink.MUTED))
    return marks


def _skirt(spot: Spot, look: Look) -> list[Mark]:
    """A folded subtree: a triangle, filled once it has been searched, and the number of its nodes."""
    top = spot.y + spot.height / 2
    skipped = look.node is State.SKIPPED
    fill = {State.WAITING: Ink.PAPER, State.SKIPPED: Ink.PAPER, State.ACTIVE: Ink.HALO}.get(
        look.node, Ink.SHADE
    )
    more = f"{spot.place.node.size - 1:,} more"
    triangle = Shape(Form.UP, spot.x, top + 11, 48, 20, fill, Ink.FAINT, 1.0, skipped)
    if look.node is State.MARKED and look.edge is not State.MARKED:
        return [triangle]  # the caption on the source of a bound takes the count's place
    return [triangle, Text(more, spot.x, top + 31, COUNT_SIZE, Ink.FAINT if skipped else Ink.MUTED)]
