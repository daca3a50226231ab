"""The pages of a quiz: a sheet for the student, and a worked one for the key."""

from collections.abc import Iterator, Sequence

from treeviz.diagram.blank import blank
from treeviz.diagram.diagram import Diagram
from treeviz.diagram.folding import Folding
from treeviz.diagram.marks import Box, Line, Mark, Shape, Text, wrap
from treeviz.diagram.picture import Drawing, Group
from treeviz.diagram.scene import Scene
from treeviz.diagram.theme import Ink
from treeviz.search.narration import narrate
from treeviz.search.options import Options
from treeviz.search.trace import Trace
from treeviz.tree.values import show

PAPERS = {"A4": Box(0, 0, 842, 595), "A3": Box(0, 0, 1191, 842), "A2": Box(0, 0, 1684, 1191)}

_MARGIN = 42
_SIZE = 11
_LEADING = 15
_LEAST_SCALE = 0.42  # a leaf's value is then 8 points high
_MOST_SCALE = 1.15
_WHOLE = Folding(whole=True)


def convention(options: Options) -> str:
    test = "α > β, and go on when α = β" if options.strict else "α ≥ β, so also when α = β"
    returns = "its best value, clamped into the α … β it was given (fail-hard)"
    return f"Cut when {test}. A node returns {returns if options.clamps else 'the best value it saw'}."


def best_move(trace: Trace) -> str:
    """The best move as a student would write it: the name of the node that it leads to."""
    return trace.names.phrase(trace.principal_variation[1])


def paper_for(traces: Sequence[Trace]) -> str:
    """The smallest paper on which every problem is legible."""
    widest = max(blank(trace, _WHOLE).page.width for trace in traces)
    fitting = (size for size, box in PAPERS.items() if box.width - 2 * _MARGIN >= _LEAST_SCALE * widest)
    return next(fitting, "A2")


def sheet(trace: Trace, number: str, paper: str) -> Drawing:
    room = PAPERS[paper].grown(-_MARGIN)
    player, root = trace.tree.kind.upper(), trace.names.phrase(trace.root)
    task = wrap(
        f"Search this tree with alpha–beta, from left to right. {player} moves first. Strike every edge "
        "that is skipped. In the box of each node that is searched, write what it returns, with ≤ or ≥ "
        "in front where that is only a bound on its value.",
        room.width,
        _SIZE,
    )
    lines = [*task, *wrap(f"Convention: {convention(trace.options)}", room.width, _SIZE)]
    top = room.top + 36
    marks = [_title(f"Problem {number}", room), *_answer_line("Name", room.right - 330, room.top + 8, 330)]
    marks += _paragraph(lines, room.left, top)
    between = room._replace(top=top + len(lines) * _LEADING, bottom=room.bottom - 34)
    marks += _scaled_into(blank(trace, _WHOLE), between)
    for index, ask in enumerate((f"Value of {root}", f"{player}'s best move is to", "Leaves skipped")):
        marks += _answer_line(ask, room.left + index * (room.width - 220) / 2, room.bottom - 8, 220)
    return Drawing(PAPERS[paper], (Group("sheet", tuple(marks)),))


def worked(trace: Trace, number: str, paper: str, seed: int) -> Drawing:
    room, visit, tree = PAPERS[paper].grown(-_MARGIN), trace.visit, trace.tree
    result = (
        f"Value of {trace.names.phrase(trace.root)}: {show(visit.value)}.   "
        f"{tree.kind.upper()}'s best move is to {best_move(trace)}.   "
        f"Leaves skipped: {tree.leaves - visit.read} of {tree.leaves}."
    )
    marks: list[Mark] = [
        _title(f"Key to problem {number}", room),
        Text(result, room.left, room.top + 36, 13, Ink.TEXT, bold=True, flush_left=True),
        *_paragraph([f"{convention(trace.options)} Seed {seed}."], room.left, room.top + 55),
    ]
    lines = _cutoffs(trace, number, room)
    bottom = room.bottom - len(lines) * _LEADING
    scene = Diagram(trace, _WHOLE).scene(trace.steps)
    marks += _scaled_into(scene, room._replace(top=room.top + 68, bottom=bottom))
    return Drawing(PAPERS[paper], (Group("key", (*marks, *_paragraph(lines, room.left, bottom + _LEADING))),))


def _cutoffs(trace: Trace, number: str, room: Box) -> list[str]:
    """Lines that explain each cutoff, cut short so that the tree keeps most of the page."""
    lines: list[str] = []
    for index in range(trace.visit.cutoffs):
        step = trace.cutoff_step(index)
        assert step is not None
        reason = wrap(f"{index + 1}. {narrate(trace, trace.frame(step))}", room.width, _SIZE)
        if (len(lines) + len(reason) + 1) * _LEADING > room.height * 0.4:
            return [*lines, f"For the other cutoffs, open {number}.treeviz."]
        lines += reason
    return lines


def _title(text: str, room: Box) -> Text:
    return Text(text, room.left, room.top + 8, 18, Ink.TEXT, bold=True, flush_left=True)


def _answer_line(text: str, x: float, y: float, width: float) -> list[Mark]:
    label = Text(f"{text}:", x, y, _SIZE, Ink.TEXT, flush_left=True)
    return [label, Line(((label.box.right + 4, y + 6), (x + width, y + 6)), Ink.TEXT, 0.7)]


def _paragraph(lines: list[str], x: float, y: float) -> list[Mark]:
    return [Text(line, x, y + i * _LEADING, _SIZE, Ink.TEXT, flush_left=True) for i, line in enumerate(lines)]


def _scaled_into(scene: Scene, room: Box) -> Iterator[Mark]:
    page = scene.page
    scale = min(_MOST_SCALE, room.width / page.width, room.height / page.height)
    dx, dy = (to - start * scale for to, start in zip(room.centre, page.centre, strict=True))
    for mark in scene.marks():
        if isinstance(mark, Line):
            points = tuple((x * scale + dx, y * scale + dy) for x, y in mark.points)
            yield mark._replace(points=points, weight=mark.weight * scale)
            continue
        moved = mark._replace(x=mark.x * scale + dx, y=mark.y * scale + dy)
        if isinstance(moved, Shape):
            width, height, weight = moved.width * scale, moved.height * scale, moved.weight * scale
            yield moved._replace(width=width, height=height, weight=weight)
        else:
            yield moved._replace(size=round(moved.size * scale, 1))
