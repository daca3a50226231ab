"""The scene for each step of a search."""

from functools import cached_property

from treeviz.diagram import notes
from treeviz.diagram.figures import FigureState, State, draw_figure, strike
from treeviz.diagram.folding import Folding, LayoutItem, fold, open_path
from treeviz.diagram.layout import lay_out
from treeviz.diagram.marks import Box, Form, Mark, Shape
from treeviz.diagram.metrics import SKIRT, Metrics
from treeviz.diagram.reach import Reach, widest_start
from treeviz.diagram.scene import Figure, Motion, Scene
from treeviz.diagram.style import USUAL, Style
from treeviz.diagram.theme import Ink
from treeviz.search.frame import Frame, Shown, Status
from treeviz.search.requests import Event
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX, Path
from treeviz.tree.values import count

_MARGIN = 20
_HALF_A_CAPTION = 70


class Diagram:
    """A scene depends on its step alone; a Diagram only keeps the work that steps have in common."""

    def __init__(self, trace: Trace, folding: Folding = Folding(), style: Style = USUAL):  # noqa: B008
        self.trace = trace
        self.folding = folding
        self.style = style
        self._metrics = Metrics(trace, folding.is_whole(trace), style)
        self._layouts: dict[Path | None, _Layout] = {}

    def scene(self, step: int, asking: bool = False) -> Scene:
        """While `asking`, nothing gives away whether the window has closed."""
        frame = self.trace.frame(step)
        line = None if self._metrics.whole else open_path(self.trace, frame, self.folding)
        if line not in self._layouts:
            self._layouts = {line: _Layout(fold(self.trace, self.folding, line), self._metrics)}
        return self._layouts[line].scene(frame, self._reach.at(frame, self.folding, line is None), asking)

    @cached_property
    def _reach(self) -> Reach:
        if self._metrics.whole:
            return Reach(self._layouts[None].box.width, self._layouts[None].box.height)
        first = _Layout(fold(self.trace, Folding(), widest_start(self.trace)), self._metrics)
        return Reach.of_folded(self.trace, first.box, first.rows[-1][0].y - first.rows[0][0].y)


class _Layout:
    """One layout, and the figures last drawn on it."""

    def __init__(self, items: list[LayoutItem], metrics: Metrics):
        self.items = items
        self.metrics = metrics
        self.trace = metrics.trace
        self.parents = {child: item for item in items for child in item.children}
        self.drawn: dict[LayoutItem, tuple[FigureState, Figure]] = {}
        self._inner = [item for item in items if item.children]
        self._step = 0
        self._marked: set[LayoutItem] = set()
        self.rows = rows = lay_out(items, metrics)
        named = any(item.folded or metrics.name(item.place) for item in rows[-1])
        self.box = Box(
            min(item.x - max(item.left + _MARGIN, _HALF_A_CAPTION) for item in items),
            -_MARGIN - (10 if items[0].path else 0),
            max(notes.best_move_end(items[0], metrics), *(item.x + item.right + 20 for item in items))
            + _MARGIN,
            max(item.y + item.height / 2 for item in rows[-1]) + (SKIRT if named else 22) + 8,
        )
        self.levels = notes.levels(rows, self.trace, self.box.left)

    def scene(self, frame: Frame, reach: Reach, asking: bool) -> Scene:
        trail = self._trail(frame.place.path)
        written: list[Mark] = []
        for item in trail:
            if item.siblings == 1 and not item.place.node.is_leaf and (now := frame.at(item.place).variables):
                written += notes.pill(item, now, self.metrics, asking)
        marked = self._conclusion(written) if frame.done else self._source(frame, written)
        if (top := self.items[0]).place.depth:
            above = f"{count(top.place.depth, 'level')} above"
            written += notes.tag([above], top.x, top.y - top.height / 2 - 14, Ink.MUTED, outlined=False)
        self._redraw(frame, marked)
        focus = trail[-1] if trail else self.items[0]
        halo = None
        if trail and frame.step and not frame.done:
            size = max(focus.width, focus.height) + 30
            halo = Shape(Form.ELLIPSE, focus.x, focus.y, size, min(size, focus.height + 44), Ink.HALO)
        motion = self._motion(frame, focus) if halo and focus.path == frame.place.path else Motion()
        return Scene(
            self.box,
            (halo,) if halo else (),
            tuple([self.drawn[item][1] for item in self.items]),
            tuple(written),
            self.levels,
            self.metrics.whole,
            (self._beside_the_best_move(focus) if frame.done else focus.x, focus.y),
            motion,
            reach,
            self.metrics.style,
            f"{self.trace.algorithm.title} on a game tree, after step {frame.step:,} of {self.trace.steps:,}",
        )

    def _beside_the_best_move(self, root: LayoutItem) -> float:
        """Halfway from the root to it, so that a view too narrow for the whole row shows both."""
        best = self.trace.visit.best
        return root.x if best is None or not (move := _child(root, best)) else (root.x + move.x) / 2

    def _trail(self, path: Path) -> list[LayoutItem]:
        """The items on the way to `path`, as far as it is drawn."""
        item: LayoutItem | None = self.items[0]
        trail: list[LayoutItem] = []
        if path[: len(self.items[0].path)] != self.items[0].path:
            return trail
        while item:
            trail.append(item)
            depth = item.place.depth
            item = _child(item, path[depth]) if depth < len(path) else None
        return trail

    def _conclusion(self, written: list[Mark]) -> set[LayoutItem]:
        """The principal variation, with a tag that names its first move."""
        line = self._trail(self.trace.principal_variation[-1].path)
        if len(line) > 1 and not line[0].path:
            written += notes.best_move(line[0], self.metrics)
        return set(line)

    def _source(self, frame: Frame, written: list[Mark]) -> set[LayoutItem]:
        """The leaf that a cutoff's bound came from, or the folded node that holds it."""
        reason = frame.reason()
        trail = self._trail(reason.source.path) if reason else []
        if not reason or not trail:
            return set()
        bound = "α" if reason.ancestor.node.kind is MAX else "β"
        written += notes.source(bound, trail[-1], self.rows[trail[-1].row], self.metrics)
        return {trail[-1]}

    def _redraw(self, frame: Frame, marked: set[LayoutItem]) -> None:
        """Only what is marked can differ from last time, and the children of calls that ran since then."""
        early, late = sorted((self._step, frame.step))
        root, either = self.items[0], marked | self._marked
        parents = {self.parents.get(item) for item in either}
        self._step, self._marked = frame.step, marked
        families: list[tuple[LayoutItem | None, list[LayoutItem]]] = [(None, [root])]
        for item in self._inner:
            place = item.place
            ran = place.repeated or (place.first <= late and early <= place.last + 1)
            if ran or item in parents or not self.drawn:
                families.append((item, item.children))
        for parent, children in families:
            best = frame.at(parent.place).best if parent else None
            for item in children:
                state, drawn = _state(item, frame, best, item in marked), self.drawn.get(item)
                if drawn is None or drawn[0] != state:
                    self.drawn[item] = state, draw_figure(item, parent, state, self.metrics)

    def _motion(self, frame: Frame, focus: LayoutItem) -> Motion:
        here = (focus.x, focus.y)
        if frame.event in (Event.ENTER, Event.READ) and (edge := self.drawn[focus][1].edge):
            return Motion(((self.parents[focus].x, self.parents[focus].y), *edge.points, here))
        if frame.event is Event.TAKE and (child := _child(focus, frame.returned.index)):
            state, figure = self.drawn[child]
            token = notes.tag([state.claim.symbols()], *here, Ink.TEXT) if state.claim else []
            points = figure.edge.points[::-1] if figure.edge else ()
            return Motion(((child.x, child.y), *points, here), tuple(token))
        if frame.event is Event.CUT:
            struck = [
                figure.edge for state, figure in map(self.drawn.__getitem__, focus.children) if state.struck
            ]
            return Motion(
                strokes=tuple(line for edge in struck if edge for line in strike(*edge.points[-2:]))
            )
        return Motion()


_UNSEARCHED = {
    Status.WAITING: FigureState(State.WAITING, State.WAITING, None, False),
    Status.SKIPPED: FigureState(State.SKIPPED, State.SKIPPED, None, False),
    Status.STRUCK: FigureState(State.SKIPPED, State.SKIPPED, None, True),
}


def _state(item: LayoutItem, frame: Frame, best: int | None, marked: bool) -> FigureState:
    """`best` is the index of the parent's best move."""
    view, struck = (frame.at(item.place), False) if item.siblings == 1 else _group_view(item, frame)
    if view.status in _UNSEARCHED:
        return _UNSEARCHED[view.status]
    if view.status is Status.ACTIVE:
        return FigureState(State.ACTIVE, State.ACTIVE, view.claim, struck)
    edge = State.SEARCHED
    if marked and frame.done:
        edge = State.MARKED
    elif view.status is Status.RETURNING:
        edge = State.ACTIVE
    elif best is not None and item.place.index <= best <= item.end.index:
        edge = State.BEST
    return FigureState(State.MARKED if marked else State.SEARCHED, edge, view.claim, struck)


def _group_view(item: LayoutItem, frame: Frame) -> tuple[Shown, bool]:
    """A group of siblings goes by its two ends. The flag says that a cutoff falls inside it."""
    early, late = (
        frame.at(place).status for place in sorted((item.place, item.end), key=lambda at: at.first)
    )
    if early in _UNSEARCHED:
        return Shown(early), False
    if late in _UNSEARCHED:
        return Shown(Status.ACTIVE if late is Status.WAITING else Status.SEARCHED), late is Status.STRUCK
    return Shown(late), False


def _child(item: LayoutItem, index: int) -> LayoutItem | None:
    """The item that stands for one of a node's children."""
    return next((child for child in item.children if index < child.place.index + child.siblings), None)
