"""The state of the search after one step. It depends on the step's number and on nothing else."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from treeviz.search.place import Place, Progress
from treeviz.tree.node import MAX, OPPONENT
from treeviz.tree.values import INF


class Event(Enum):
    """A step is one thing that a teacher would say."""

    START = auto()
    ENTER = auto()
    READ = auto()
    TAKE = auto()
    CUT = auto()
    FINISH = auto()


class Reason(NamedTuple):
    """Why a cutoff is safe: at `ancestor`, the opponent can move to `move`, and play on to `source`."""

    ancestor: Place
    move: Place
    source: Place


class Frame(NamedTuple):
    """`event` has just happened at `place`, which has taken the values of `taken` children."""

    step: int
    event: Event
    place: Place
    taken: int = 0

    @property
    def done(self) -> bool:
        return self.place.parent is None and self.step == self.place.last

    @property
    def read(self) -> int:
        if self.event is Event.READ:
            return self.place.read + 1
        return self.place.read + self.place.ledger.read[self.taken]

    @property
    def skipped(self) -> int:
        """The leaves that cutoffs have ruled out so far."""
        left_behind = self.event in (Event.READ, Event.CUT, Event.FINISH)
        leaves = self.place.node.leaves if left_behind else self.place.ledger.leaves[self.taken]
        return self.place.passed + leaves - self.read

    @property
    def cutoffs(self) -> int:
        visit = self.place.visit
        if visit and self.event in (Event.CUT, Event.FINISH):
            return self.place.cutoffs + visit.cutoffs
        return self.place.cutoffs + self.place.ledger.cutoffs[self.taken]

    @property
    def may_cut(self) -> bool:
        """Whether this step tests a bound that could skip something, if the search is one that prunes."""
        if self.event is not Event.TAKE or self.taken == len(self.place.node.children):
            return False
        now = self.place.progress(self.taken)
        bounded = now.beta < INF if self.place.node.kind is MAX else now.alpha > -INF
        return now.best is not None and (bounded or now.alpha >= now.beta)

    def stack(self) -> Iterator[tuple[Place, Progress]]:
        """The calls under way, innermost first."""
        if self.event is not Event.START:
            taken = self.taken
            for place in self.place.upwards():
                yield place, place.progress(taken)
                taken = place.index

    def reason(self) -> Reason | None:
        """For a cutoff, who set the bound. Nobody did where an infinite value cuts by itself."""
        if self.event is not Event.CUT:
            return None
        for place, now in self.stack():
            visit = place.visit
            if visit is None or now.best is None:
                if visit and visit.best is None:
                    break  # chance gave everything below it a fresh window
                continue
            moved = (now.alpha, now.beta) != (visit.alpha, visit.beta)
            if moved and place.node.kind is OPPONENT[self.place.node.kind]:
                move = place.child(now.best)
                return Reason(place, move, move.best_line()[-1])
        return None


def frame_at(step: int, near: Place) -> Frame:
    """Find a step, climbing from any visited place and then descending by the visits' step counts."""
    place = near
    while place.parent and not place.first <= step <= place.last:
        place = place.parent
    if step == 0:
        return Frame(0, Event.START, place)
    while step > place.first:
        steps = place.ledger.steps
        offset = step - place.first - 1
        index = bisect_right(steps, offset) - 1
        if index == len(steps) - 1:
            return Frame(step, Event.FINISH if step == place.last else Event.CUT, place, index)
        if offset == steps[index + 1] - 1:
            return Frame(step, Event.TAKE, place, index + 1)
        place = place.child(index)
    return Frame(step, Event.ENTER if place.node.children else Event.READ, place)
