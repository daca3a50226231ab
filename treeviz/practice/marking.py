"""Marks a tree that was solved on paper: the first wrong step, and the mistaken rule that explains it."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from treeviz.practice import reasons
from treeviz.practice.answers import accepts, drops_the_sign, same
from treeviz.practice.rules import BOUND, MISTAKEN, Misconception, Rule
from treeviz.search.bounds import Claim
from treeviz.search.frame import Frame
from treeviz.search.narration import Narration, narrate
from treeviz.search.requests import Event
from treeviz.search.trace import Trace
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import Node, Path
from treeviz.tree.values import Value


class Mistake(NamedTuple):
    """`step` is the step of the search that was got wrong. Of the `causes`, any one would explain it."""

    step: int
    path: Path
    words: Narration
    causes: tuple[Misconception, ...] = ()


def skipped_by(tree: Node, struck: Set[Path]) -> set[Path]:
    """The nodes that strikes rule out. To strike an edge, or every leaf below it, is the same."""
    skipped: set[Path] = set()

    def visit(node: Node, path: Path, gone: bool) -> bool:
        gone = gone or path in struck
        below = [visit(child, (*path, index), gone) for index, child in enumerate(node.children)]
        if all(below) if below else gone:
            skipped.add(path)
        return path in skipped

    visit(tree, (), False)
    return skipped - {()}


def mark(trace: Trace, values: Mapping[Path, Claim], struck: Set[Path]) -> Mistake | None:
    """An edge is known by the node that it leads to. What is written in a skipped node does not count."""
    return _Paper(trace, values, skipped_by(trace.tree, struck)).first_mistake()


class _Paper(NamedTuple):
    trace: Trace
    values: Mapping[Path, Claim]
    skipped: set[Path]

    def first_mistake(self) -> Mistake | None:
        for step in range(1, self.trace.steps + 1):
            if mistake := self._check(self.trace.frame(step)):
                return mistake._replace(causes=(*mistake.causes, *self._causes(mistake)))
        return None

    def _check(self, frame: Frame) -> Mistake | None:
        trace, place = self.trace, frame.place
        here, visit = trace.names.phrase(place), place.visit
        if frame.event in (Event.ENTER, Event.READ) and place.parent and place.path in self.skipped:
            why = reasons.going_on(trace, place.parent, frame.step)
            return Mistake(frame.step, place.path, Narration(f"The search does not skip {here}.", why))
        if frame.event is Event.CUT:
            for index in range(frame.taken, len(place.node.children)):
                if (path := (*place.path, index)) not in self.skipped:
                    words = Narration(f"You missed a cutoff at {here}.", str(narrate(trace, frame)))
                    return Mistake(frame.step, path, words)
        if frame.event is not Event.FINISH or visit is None:
            return None
        if (written := self.values.get(place.path)) is None:
            words = Narration(f"The box of {here} is empty.", "The search gets there, so it returns a value.")
            return Mistake(frame.step, place.path, words)
        if accepts(visit, written):
            return None
        what = f"The box of {here} should say {visit.claim.symbols()}, not {written.symbols()}."
        causes = (BOUND,) if drops_the_sign(visit, written) else ()
        return Mistake(frame.step, place.path, Narration(what, reasons.result(trace, place)), causes)

    def _causes(self, mistake: Mistake) -> list[Misconception]:
        """The rules that make this mistake too, and most of the others: a lone slip is no misconception."""
        tree, options = self.trace.tree, self.trace.options
        errors = set(self._differences(Rule(options).run(tree)))
        unexplained = {}
        for misconception, rule in MISTAKEN.items():
            try:
                returned = rule(options).run(tree)
            except TreevizError:  # it would average +∞ and −∞
                continue
            left = set(self._differences(returned))
            if errors and mistake.path not in left and 3 * len(left) <= len(errors):
                unexplained[misconception] = len(left)
        return [each for each, left in unexplained.items() if left == min(unexplained.values())]

    def _differences(self, returned: Mapping[Path, Value]) -> Iterator[Path]:
        """Signs are left out, since one who follows another rule has other reasons for them."""
        stack: list[tuple[Path, Node]] = [((), self.trace.tree)]
        while stack:
            path, node = stack.pop()
            stack += [((*path, index), child) for index, child in enumerate(node.children)]
            if path in self.skipped or path not in returned:
                if (path in self.skipped) == (path in returned):
                    yield path
            elif path in self.values and not same(self.values[path].value, returned[path]):
                yield path
