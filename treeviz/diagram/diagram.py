"""The scene for each step of a search."""

from collections.abc import Sequence
from functools import cached_property

from treeviz.diagram import notes, working
from treeviz.diagram.edges import strike
from treeviz.diagram.figures import FigureState, draw_figure
from treeviz.diagram.folding import Folding, LayoutItem, fold, open_path
from treeviz.diagram.layout import lay_out
from treeviz.diagram.marks import Box, Mark, Shape
from treeviz.diagram.metrics import Metrics
from treeviz.diagram.pens import State
from treeviz.diagram.reach import Reach, widest_start
from treeviz.diagram.scene import Figure, Motion, Scene
from treeviz.diagram.style import USUAL, Annotation, Style
from treeviz.diagram.theme import Ink
from treeviz.search.frame import Frame, Intervals, Shown, Status
from treeviz.search.narration import mentioned
from treeviz.search.requests import Event
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX, Path
from treeviz.tree.values import count

_MARGIN = 20
_HALF_A_CAPTION = 5.4  # ems


class Diagram:
    """A scene depends on its step alone; a Diagram only keeps the work that steps have in common."""

    def __init__(
        self,
        trace: Trace,
        folding: Folding = Folding(),  # noqa: B008
        style: Style = USUAL,
        steps: Sequence[int] | None = None,
    ):
        """A diagram that will draw only some `steps` can be narrower."""
        self.trace = trace
        self.folding = folding
        self.style = style
        self._metrics = Metrics(trace, folding.is_whole(trace), style, steps)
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
        note = metrics.sizes.note
        caption = _HALF_A_CAPTION * note * metrics.style.shows(Annotation.REASON)
        labelled = [(item, metrics.family(item)) for item in self._inner]
        self.box = Box(
            min(
                min(item.x - max(item.left + _MARGIN, caption) for item in items),
                *(item.children[0].x - room.left - _MARGIN for item, room in labelled),
                0,
            ),
            -_MARGIN - (note if items[0].path else 0),
            _MARGIN
            + max(
                notes.best_move_end(items[0], metrics),
                max(item.x + item.right for item in items) + 1.5 * note,
                *(item.children[-1].x + room.right + _MARGIN for item, room in labelled),
            ),
            rows[-1][0].floor + max(map(metrics.depth_below, rows[-1])) + 2.3 * note,
        )
        self.levels = notes.levels(rows, metrics, self.box.left)

    def scene(self, frame: Frame, reach: Reach, asking: bool) -> Scene:
        trail, metrics, shows = self._trail(frame.place.path), self.metrics, self.metrics.style.shows
        written: list[Mark] = []
        for item in trail:
            if item.siblings == 1 and not item.place.node.is_leaf and (now := frame.at(item.place).variables):
                written += notes.pill(item, now, metrics, asking)
        marked: set[LayoutItem] = set()
        if shows(Annotation.BEST if frame.done else Annotation.REASON):
            marked = self._conclusion(written) if frame.done else self._source(frame, written)
        if (top := self.items[0]).place.depth:
            above, y = (
                f"{count(top.place.depth, 'level')} above",
                top.y - top.height / 2 - metrics.sizes.leading,
            )
            written += notes.tag([above], top.x, y, Ink.MUTED, outlined=False, sizes=metrics.sizes)
        self._redraw(frame, marked)
        focus = trail[-1] if trail else self.items[0]
        under_way = bool(trail and frame.step and not frame.done)
        return Scene(
            self.box,
            self._halos(frame, focus) if under_way and shows(Annotation.FOCUS) else (),
            self._figures(),
            tuple(written),
            self.levels,
            metrics.whole,
            (self._beside_the_best_move(focus) if frame.done else focus.x, focus.y),
            self._motion(frame, focus) if under_way and focus.path == frame.place.path else Motion(),
            reach,
            metrics.style,
            f"{self.trace.algorithm.title} on a game tree, after step {frame.step:,} of {self.trace.steps:,}",
        )

    def _figures(self) -> tuple[Figure, ...]:
        """A tree that grows always has its root, and shows the children that a cutoff strikes."""
        drawn = [self.drawn[item] for item in self.items]
        if not self.metrics.style.shows(Annotation.UNREACHED):
            unreached = State.WAITING, State.SKIPPED
            drawn[1:] = [
                (state, each) for state, each in drawn[1:] if state.struck or state.node not in unreached
            ]
        return tuple([figure for _, figure in drawn])

    def _halos(self, frame: Frame, focus: LayoutItem) -> tuple[Shape, ...]:
        """Around the node that the search is at, and behind those that the narration names."""
        paths = dict.fromkeys(place.path for place in mentioned(self.trace, frame))
        named = [trail[-1] for path in paths if (trail := self._trail(path)) and trail[-1].path == path]
        return notes.halo(focus), *(shape for item in named for shape in notes.highlights(item, self.metrics))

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
        style = self.metrics.style
        intervals = frame.intervals() if style.shows(Annotation.INTERVALS) else None
        for parent, children in families:
            best = frame.at(parent.place).best if parent else None
            for item in children:
                state, drawn = _state(item, frame, best, item in marked), self.drawn.get(item)
                if intervals is not None or self.metrics.keeps_variables:
                    state = _with_working(state, item, frame, intervals, style)
                if drawn is None or drawn[0] != state:
                    self.drawn[item] = state, draw_figure(item, parent, state, self.metrics)

    def _motion(self, frame: Frame, focus: LayoutItem) -> Motion:
        here = (focus.x, focus.y)
        if frame.event in (Event.ENTER, Event.READ) and (edge := self.drawn[focus][1].edge):
            return Motion(((self.parents[focus].x, self.parents[focus].y), *edge.points, here))
        if frame.event is Event.TAKE and (child := _child(focus, frame.returned.index)):
            state, figure = self.drawn[child]
            claim = self.metrics.style.shows(Annotation.VALUES) and state.claim
            token = notes.tag([claim.symbols()], *here, Ink.TEXT, sizes=self.metrics.sizes) if claim else []
            points = figure.edge.points[::-1] if figure.edge else ()
            return Motion(((child.x, child.y), *points, here), tuple(token))
        if frame.event is Event.CUT:
            struck = [
                figure.edge for state, figure in map(self.drawn.__getitem__, focus.children) if state.struck
            ]
            return Motion(
                strokes=tuple(
                    line for edge in struck if edge for line in strike(edge, self.metrics.sizes.pen)
                )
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


def _with_working(
    state: FigureState,
    item: LayoutItem,
    frame: Frame,
    intervals: Intervals | None,
    style: Style,
) -> FigureState:
    """`intervals` are those of the calls under way, and None if the style has none."""
    place = item.place
    if item.siblings > 1 or place.node.is_leaf or not place.visit or frame.step < place.first:
        return state
    if intervals is not None:
        state = state._replace(interval=working.interval_at(place, frame, intervals))
    if working.keeps_variables(style):
        state = state._replace(variables=working.variables(place, frame.step, style))
    return state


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
