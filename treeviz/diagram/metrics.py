"""How large things are. Room is kept for all that a node will ever show, so that nothing moves."""

from functools import lru_cache

from treeviz.diagram.boards import size_of
from treeviz.diagram.folding import LayoutItem
from treeviz.diagram.marks import text_width
from treeviz.diagram.style import Annotation, Style
from treeviz.search.names import in_sentence
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE
from treeviz.tree.values import Value, shorten, show, show_probability

VALUE_SIZE = 19
NAME_SIZE = 13
NOTE_SIZE = 13
COUNT_SIZE = 11.5
LEAF = 44
PILL_PADDING = 7
STUB = 19  # the upright end of an edge, beside which its move is written
STUB_GAP = 12  # from a stub to its move, with room for a strike
SKIRT = 42  # below a folded node: its triangle and count

_CUTOFF_WIDTH = text_width("β cutoff", NOTE_SIZE, bold=True)
_SAMPLED = 2_000
# Longer values are set smaller. A triangle grows much faster than its text.
_WIDEST_LEAF = 110
_WIDEST_VALUE = 56


class Metrics:
    def __init__(self, trace: Trace, whole: bool, style: Style):
        self.trace = trace
        self.whole = whole
        self.style = style
        self.hides_leaves = not style.shows(Annotation.UNREAD)
        self.has_windows = trace.root.window is not None
        self._board = size_of(trace.game.picture(trace.tree.position)) if trace.game else (0, 0)
        # Width is what limits the scale of a tree with many leaves.
        crowded = whole and (trace.leaves or 0) > 12
        self.leaf_size, self.gap, self.family_gap = (36, 4, 12) if crowded else (LEAF, 10, 18)
        self.value_width = min(_WIDEST_VALUE, max(map(_width, set(_sample(trace)))))
        # A pill goes beside its node if there is room, on one line if there is plenty; otherwise below.
        self.pill_below = not whole or trace.game is not None
        self.pill_stacked = not self.pill_below and ((trace.leaves or 0) > 10 or self.value_width > 45)
        variable = text_width("α ", NOTE_SIZE) + max(self.value_width * NOTE_SIZE / VALUE_SIZE, 22)
        self.pill_width = 2 * PILL_PADDING + (variable if self.pill_stacked else 2 * variable + 18)
        self.sum_width = 2 * PILL_PADDING + text_width("+ 1/4·", NOTE_SIZE) + variable - 12
        self.claim_width = self.value_width + text_width("≥", VALUE_SIZE, bold=True)

    def measure(self, item: LayoutItem) -> None:
        place = item.place
        role = place.role
        if item.siblings > 1:
            item.width, item.height = text_width(f"{item.siblings:,}", NOTE_SIZE, bold=True) + 24, LEAF
            item.left = item.right = item.width / 2 + 8
        elif self.trace.game:
            item.width, item.height = self._board
            half = text_width(self.name(place), COUNT_SIZE) / 2
            item.left, item.right = (
                max(half, item.width / 2),
                max(half, item.width / 2 + 5 + self.claim_width),
            )
        elif place.node.is_leaf:
            item.width = max(self.leaf_size, min(_WIDEST_LEAF, _width(place.node.value)) + 8)
            item.height = self.leaf_size
            name = self.name(place)
            item.left = item.right = (
                max(item.width, text_width(name, NAME_SIZE)) if name else item.width
            ) / 2
        else:
            if role is CHANCE:
                item.width, item.height = max(54, self.value_width + 18), 54
            else:
                item.width, item.height = max(70, self.claim_width / 0.62), 58
            item.right = item.width / 2
            item.left = max(item.right, name_offset(item, role is CHANCE) + self._name_width(place))
        pill = self.sum_width if role is CHANCE else self.pill_width if self.has_windows else 0
        if self.pill_below:
            # Half a pill and half a count or caption share the room between two neighbours.
            half = (pill / 2 + 48) / 2 if not self.whole or not place.node.is_leaf else 0
            item.left, item.right = (
                max(item.left, half - (9 if self.trace.game else 0)),
                max(item.right, half),
            )
        elif pill and not place.node.is_leaf and place.visit:
            item.right += pill + 4
        item.stubbed = self._has_stub(item)
        if item.stubbed and (label := self.edge_label(item)):
            item.right = max(item.right, STUB_GAP + text_width(label, NOTE_SIZE))
        item.right = max(item.right, self._cutoff_reach(item))

    def _has_stub(self, item: LayoutItem) -> bool:
        """The edges of a folded picture run flat and close, and only a stub tells which one is struck."""
        above = item.place.parent
        if above is None or not self.whole:
            return above is not None
        return any(above.node.moves) or above.role is CHANCE

    def name(self, place: Place) -> str:
        """A board speaks for itself. A leaf at the horizon says that its value is an estimate."""
        node, evaluation = place.node, self.trace.evaluation
        at_horizon = node.is_leaf and node.estimate is not None
        if evaluation:
            return (
                shorten(evaluation.explain(node.position), 30)
                if at_horizon and evaluation.game.weights
                else ""
            )
        return self.trace.names.of(place) or ("est." if at_horizon else "")

    def edge_label(self, item: LayoutItem) -> str:
        if item.siblings > 1:
            return ""
        place = item.place
        move = in_sentence(move) if (move := place.move) else ""
        if place.parent and place.parent.role is CHANCE:
            return (
                f"{move}{' · ' if move else ''}{show_probability(place.parent.node.probability(place.index))}"
            )
        return move

    def _cutoff_reach(self, item: LayoutItem) -> float:
        """How far the label of a cutoff sticks out to the right of the last child that it skips."""
        above = item.place.parent and item.place.parent.visit
        if not above or item.place.index + item.siblings < len(above.node.children) or not above.cutoff:
            return 0
        return _CUTOFF_WIDTH - (0 if item.stubbed else 12 if len(above.node.children) > 3 else 20)

    def _name_width(self, place: Place) -> float:
        # Folded rows come and go: one width for all generated names keeps them aligned.
        return max(text_width(self.name(place), NAME_SIZE), 0 if self.whole else 26)


def name_offset(item: LayoutItem, round_node: bool) -> float:
    """From a node's centre to the end of its name, which tucks into a triangle's notch."""
    return item.width / 2 + 5 if round_node else item.width * 0.3 + 4


@lru_cache(maxsize=1_024)
def _width(value: Value) -> float:
    return text_width(show(value), VALUE_SIZE, bold=True)


def _sample(trace: Trace) -> list[Value]:
    """Values that the search passes up: all of them in a small tree."""
    visits = [trace.visit]
    for visit in visits:
        visits += visit.children[: _SAMPLED - len(visits)]
    return [visit.value for visit in visits]
