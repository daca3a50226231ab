"""The exam version of a tree: the leaves are filled in, and each other node has a box for its value."""

from treeviz.diagram import notes
from treeviz.diagram.figures import Look, State, draw_figure
from treeviz.diagram.folding import Folding, Spot, fold, guide
from treeviz.diagram.layout import lay_out
from treeviz.diagram.marks import Box, Form, Shape, around, text_width
from treeviz.diagram.metrics import NAME_SIZE, NOTE_SIZE, SKIRT, STUB_GAP, Metrics, name_offset
from treeviz.diagram.scene import Figure, Motion, Scene
from treeviz.diagram.theme import Ink
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE

_BOX_WIDTH, _BOX_HEIGHT = 52, 32
_GAP = 8
_MARGIN = 20
_PLAIN = Look(State.SEARCHED, State.SEARCHED, None, False)


def blank(trace: Trace, folding: Folding) -> Scene:
    """Nothing in it depends on the search, not even the spacing, which would give the cutoffs away."""
    metrics = _Room(trace, folding.is_whole(trace))
    spots = fold(trace, folding, None if metrics.whole else guide(trace, trace.frame(0), folding))
    parents = {child: spot for spot in spots for child in spot.children}
    for spot in spots:
        above = parents[spot].place if spot in parents else spot.place.parent
        spot.place = Place(spot.place.node, None, 0, above, spot.place.index)
    rows = lay_out(spots, metrics)
    figures = []
    for spot in spots:
        figure = draw_figure(spot, parents.get(spot), _PLAIN, metrics)
        figures.append(figure._replace(marks=(*figure.marks, answer_box(figure))) if _asks(spot) else figure)
    named = any(spot.folded or metrics.name(spot.place) for spot in rows[-1])
    bodies = (Box(spot.x - spot.left, 0, spot.x + spot.right, spot.floor) for spot in spots)
    box = around(bodies).grown(_MARGIN)
    box = box._replace(bottom=box.bottom + (SKIRT - _MARGIN + 8 if named else 0))
    levels = notes.levels(rows, trace, box.left)
    focus, reach = (spots[0].x, spots[0].y), (box.width, box.height)
    return Scene(box, None, tuple(figures), (), levels, metrics.whole, focus, Motion(), reach)


def answer_box(figure: Figure) -> Shape:
    """Beside the node, where no edge runs."""
    x = figure.body.box.right + _GAP + _BOX_WIDTH / 2
    return Shape(Form.RECTANGLE, x, figure.body.y, _BOX_WIDTH, _BOX_HEIGHT, Ink.PAPER, Ink.MUTED)


def _asks(spot: Spot) -> bool:
    return spot.siblings == 1 and bool(spot.place.node.children)


class _Room(Metrics):
    """Room for a box, in place of the room for the values that the search found."""

    def __init__(self, trace: Trace, whole: bool):
        super().__init__(trace, whole)
        self.value_width = self.claim_width = _BOX_WIDTH + _GAP
        self.pill_width = self.sum_width = 0
        self.pill_below = False

    def measure(self, spot: Spot) -> None:
        super().measure(spot)
        if _asks(spot) and not self.trace.game:
            round_node = self.trace.options.role(spot.place.node) is CHANCE
            spot.width, spot.height = (40, 40) if round_node else (46, 40)
            name = text_width(self.name(spot.place), NAME_SIZE)
            spot.left = max(spot.width / 2, name_offset(spot, round_node) + name)
            label = text_width(self.edge_label(spot), NOTE_SIZE)
            # The gap after the box keeps it from seeming to belong to the next node.
            spot.right = max(spot.width / 2 + 2 * _GAP + _BOX_WIDTH, STUB_GAP + label)
