"""The scene for each step of a search."""

from functools import cached_property

from treeviz.diagram import notes
from treeviz.diagram.figures import Look, State, draw_figure, strike
from treeviz.diagram.folding import PAGE, Folding, Spot, fold, guide
from treeviz.diagram.layout import lay_out
from treeviz.diagram.marks import Box, Form, Mark, Point, Shape
from treeviz.diagram.metrics import SKIRT, Metrics
from treeviz.diagram.scene import Figure, Motion, Scene
from treeviz.diagram.theme import Ink
from treeviz.search.frame import Event, Frame
from treeviz.search.place import Progress
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX, Path
from treeviz.tree.values import count

_MARGIN = 20
_HALF_A_CAPTION = 70


class Diagram:
    """A scene depends on its step alone; a Diagram only keeps the work that steps have in common."""

    def __init__(self, trace: Trace, folding: Folding = Folding(), veiled: bool = False):  # noqa: B008
        """If `veiled`, a leaf shows its value only once it has been read."""
        self.trace = trace
        self.folding = folding
        self._metrics = Metrics(trace, folding.is_whole(trace), veiled)
        self._sheets: dict[Path | None, _Sheet] = {}

    def scene(self, step: int, asking: bool = False) -> Scene:
        """While `asking`, nothing gives away whether the window has closed."""
        frame = self.trace.frame(step)
        line = None if self._metrics.whole else guide(self.trace, frame, self.folding)
        if line not in self._sheets:
            self._sheets = {line: _Sheet(fold(self.trace, self.folding, line), self._metrics)}
        return self._sheets[line].scene(frame, self._reach, asking)

    @cached_property
    def _reach(self) -> Point:
        if self._metrics.whole:
            return self._sheets[None].box.width, self._sheets[None].box.height
        middle = len(self.trace.tree.children) // 2  # a wide row is widest with a group on either side
        first = _Sheet(fold(self.trace, Folding(), (middle if middle > PAGE else 0,)), self._metrics)
        pitch = first.rows[-1][0].y - first.rows[0][0].y
        return first.box.width, first.box.height + pitch * max(0, self.trace.tree.height - 1)


class _Sheet:
    """One layout, and the figures last drawn on it."""

    def __init__(self, spots: list[Spot], metrics: Metrics):
        self.spots = spots
        self.metrics = metrics
        self.trace = metrics.trace
        self.parents = {child: spot for spot in spots for child in spot.children}
        self.drawn: dict[Spot, tuple[Look, Figure]] = {}  # in preorder
        self._inner = [spot for spot in spots if spot.children]
        self._step = 0
        self._marked: set[Spot] = set()
        self.rows = rows = lay_out(spots, metrics)
        named = any(spot.folded or metrics.name(spot.place) for spot in rows[-1])
        self.box = Box(
            min(spot.x - max(spot.left + _MARGIN, _HALF_A_CAPTION) for spot in spots),
            -_MARGIN - (10 if spots[0].path else 0),
            max(notes.best_move_end(spots[0], metrics), *(spot.x + spot.right + 20 for spot in spots))
            + _MARGIN,
            max(spot.y + spot.height / 2 for spot in rows[-1]) + (SKIRT if named else 22) + 8,
        )
        self.levels = notes.levels(rows, self.trace, self.box.left)

    def scene(self, frame: Frame, reach: Point, asking: bool) -> Scene:
        trail = self._trail(frame.place.path)
        calls = {
            spot: spot.place.progress(
                frame.taken if spot.place.depth == frame.place.depth else frame.place.path[spot.place.depth]
            )
            for spot in trail
            if frame.step and spot.siblings == 1
        }
        written: list[Mark] = []
        for spot, now in calls.items():
            if spot.place.node.children:
                written += notes.pill(spot, now, self.metrics, asking)
        marked = self._conclusion(written) if frame.done else self._source(frame, written)
        if (top := self.spots[0]).place.depth:
            above = f"{count(top.place.depth, 'level')} above"
            written += notes.tag([above], top.x, top.y - top.height / 2 - 14, Ink.MUTED, outlined=False)
        self._redraw(frame, calls, marked)
        focus = trail[-1] if trail else self.spots[0]
        halo = None
        if trail and frame.step and not frame.done:
            size = max(focus.width, focus.height) + 30
            halo = Shape(Form.ELLIPSE, focus.x, focus.y, size, min(size, focus.height + 44), Ink.HALO)
        motion = self._motion(frame, focus) if halo and focus.path == frame.place.path else Motion()
        return Scene(
            self.box,
            halo,
            tuple([figure for _, figure in self.drawn.values()]),
            tuple(written),
            self.levels,
            self.metrics.whole,
            (focus.x, focus.y),
            motion,
            reach,
        )

    def _trail(self, path: Path) -> list[Spot]:
        """The spots on the way to `path`, as far as it is drawn."""
        spot: Spot | None = self.spots[0]
        trail: list[Spot] = []
        if path[: len(self.spots[0].path)] != self.spots[0].path:
            return trail
        while spot:
            trail.append(spot)
            depth = spot.place.depth
            spot = _child(spot, path[depth]) if depth < len(path) else None
        return trail

    def _conclusion(self, written: list[Mark]) -> set[Spot]:
        """The principal variation, with a tag that names its first move."""
        line = self._trail(self.trace.principal_variation[-1].path)
        if len(line) > 1 and not line[0].path:
            written += notes.best_move(line[0], self.metrics)
        return set(line)

    def _source(self, frame: Frame, written: list[Mark]) -> set[Spot]:
        """The leaf that a cutoff's bound came from, or the folded node that holds it."""
        reason = frame.reason()
        trail = self._trail(reason.source.path) if reason else []
        if not reason or not trail:
            return set()
        bound = "α" if reason.ancestor.node.kind is MAX else "β"
        written += notes.source(bound, trail[-1], self.rows[trail[-1].row], self.metrics)
        return {trail[-1]}

    def _look(self, spot: Spot, frame: Frame, calls: dict[Spot, Progress], marked: set[Spot]) -> Look:
        step, visit, parent = frame.step, spot.place.visit, self.parents.get(spot)
        if step < spot.first:
            return _WAITING
        struck, best = False, None
        if parent and (above := parent.place.visit):
            struck = step >= parent.last - 1 and spot.place.index + spot.siblings > len(above.children)
            best = calls[parent].best if parent in calls else above.best
        if visit is None:
            return _STRUCK if struck else _SKIPPED
        claim = visit.claim if step >= spot.last else calls[spot].claim if spot in calls else None
        if step <= spot.last and not frame.done:
            return Look(State.ACTIVE, State.ACTIVE, claim, struck)
        edge = State.SEARCHED
        if frame.done and spot in marked:
            edge = State.MARKED
        elif step == spot.last + 1:
            edge = State.ACTIVE  # its value is on the way up
        elif best is not None and 0 <= best - spot.place.index < spot.siblings:
            edge = State.BEST
        return Look(State.MARKED if spot in marked else State.SEARCHED, edge, claim, struck)

    def _redraw(self, frame: Frame, calls: dict[Spot, Progress], marked: set[Spot]) -> None:
        """Only what is marked can differ from last time, and the children of calls that ran since then."""
        early, late = sorted((self._step, frame.step))
        stale = {self.spots[0], *marked, *self._marked}
        for spot in self._inner:
            if spot.first <= late and early <= spot.last + 1:
                stale.update(spot.children)
        self._step, self._marked = frame.step, marked
        for spot in stale if self.drawn else self.spots:
            look, drawn = self._look(spot, frame, calls, marked), self.drawn.get(spot)
            if drawn is None or drawn[0] != look:
                self.drawn[spot] = look, draw_figure(spot, self.parents.get(spot), look, self.metrics)

    def _motion(self, frame: Frame, focus: Spot) -> Motion:
        here = (focus.x, focus.y)
        if frame.event in (Event.ENTER, Event.READ) and (edge := self.drawn[focus][1].edge):
            return Motion(((self.parents[focus].x, self.parents[focus].y), *edge.points, here))
        if frame.event is Event.TAKE and (child := _child(focus, frame.taken - 1)):
            look, figure = self.drawn[child]
            token = notes.tag([look.claim.symbols()], *here, Ink.TEXT) if look.claim else []
            points = figure.edge.points[::-1] if figure.edge else ()
            return Motion(((child.x, child.y), *points, here), tuple(token))
        if frame.event is Event.CUT:
            struck = [
                figure.edge for look, figure in map(self.drawn.__getitem__, focus.children) if look.struck
            ]
            return Motion(
                strokes=tuple(line for edge in struck if edge for line in strike(*edge.points[-2:]))
            )
        return Motion()


_WAITING = Look(State.WAITING, State.WAITING, None, False)
_SKIPPED = Look(State.SKIPPED, State.SKIPPED, None, False)
_STRUCK = _SKIPPED._replace(struck=True)


def _child(spot: Spot, index: int) -> Spot | None:
    """The spot that stands for one of a node's children."""
    return next((child for child in spot.children if index < child.place.index + child.siblings), None)
