"""The exam version of a tree: the leaves are filled in, and each other node has a box for its value."""

from treeviz.diagram import notes
from treeviz.diagram.figures import FigureState, State, draw_figure
from treeviz.diagram.folding import Folding, LayoutItem, fold, open_path
from treeviz.diagram.layout import lay_out
from treeviz.diagram.marks import Box, Form, Shape, around, text_width
from treeviz.diagram.metrics import NAME_SIZE, NOTE_SIZE, SKIRT, STUB_GAP, Metrics, name_offset
from treeviz.diagram.reach import Reach
from treeviz.diagram.scene import Figure, Motion, Scene
from treeviz.diagram.style import USUAL, Style
from treeviz.diagram.theme import Ink
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE

_BOX_WIDTH, _BOX_HEIGHT = 52, 32
_GAP = 8
_MARGIN = 20
_PLAIN = FigureState(State.SEARCHED, State.SEARCHED, None, False)


def blank(trace: Trace, folding: Folding, style: Style = USUAL) -> Scene:
    """Nothing in it depends on the search, not even the spacing, which would give the cutoffs away."""
    metrics = _Room(trace, folding.is_whole(trace), style)
    items = fold(trace, folding, None if metrics.whole else open_path(trace, trace.frame(0), folding))
    parents = {child: item for item in items for child in item.children}
    for item in items:
        above = parents[item].place if item in parents else item.place.parent
        item.place = item.place.unsearched(above)
    rows = lay_out(items, metrics)
    figures = []
    for item in items:
        figure = draw_figure(item, parents.get(item), _PLAIN, metrics)
        figures.append(figure._replace(marks=(*figure.marks, answer_box(figure))) if _asks(item) else figure)
    named = any(item.folded or metrics.name(item.place) for item in rows[-1])
    bodies = (Box(item.x - item.left, 0, item.x + item.right, item.floor) for item in items)
    box = around(bodies).grown(_MARGIN)
    box = box._replace(bottom=box.bottom + (SKIRT - _MARGIN + 8 if named else 0))
    levels = notes.levels(rows, trace, box.left)
    focus, reach = (items[0].x, items[0].y), Reach(box.width, box.height, overview=True)
    title = "A game tree, with a box for the value of each inner node"
    return Scene(box, (), tuple(figures), (), levels, metrics.whole, focus, Motion(), reach, style, title)


def answer_box(figure: Figure) -> Shape:
    """Beside the node, where no edge runs."""
    x = figure.body.box.right + _GAP + _BOX_WIDTH / 2
    return Shape(Form.RECTANGLE, x, figure.body.y, _BOX_WIDTH, _BOX_HEIGHT, Ink.PAPER, Ink.MUTED)


def _asks(item: LayoutItem) -> bool:
    return item.siblings == 1 and not item.place.node.is_leaf


class _Room(Metrics):
    """Room for a box, in place of the room for the values that the search found."""

    def __init__(self, trace: Trace, whole: bool, style: Style):
        super().__init__(trace, whole, style)
        self.value_width = self.claim_width = _BOX_WIDTH + _GAP
        self.pill_width = self.sum_width = 0
        self.pill_below = False

    def measure(self, item: LayoutItem) -> None:
        super().measure(item)
        if _asks(item) and not self.trace.game:
            round_node = item.place.role is CHANCE
            item.width, item.height = (40, 40) if round_node else (46, 40)
            name = text_width(self.name(item.place), NAME_SIZE)
            item.left = max(item.width / 2, name_offset(item, round_node) + name)
            label = text_width(self.edge_label(item), NOTE_SIZE)
            # The gap after the box keeps it from seeming to belong to the next node.
            item.right = max(item.width / 2 + 2 * _GAP + _BOX_WIDTH, STUB_GAP + label)
