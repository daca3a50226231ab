"""What every algorithm supplies."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from treeviz.search.bounds import UNBOUNDED, Bounds, Proof, prove
from treeviz.search.convention import Convention
from treeviz.search.frame import Frame, Shown
from treeviz.search.names import Names
from treeviz.search.place import Place
from treeviz.search.requests import Requests, Window
from treeviz.search.visit import Visit
from treeviz.tree.node import Kind, Node
from treeviz.tree.values import Value

Sentences = tuple[str, str]
"""What happens at a step, and why."""

Code = list[tuple[str, Enum | None]]
"""Lines of pseudocode, each with the event at which it is lit."""


class CodeLine(NamedTuple):
    text: str
    lit: bool


class SearchAlgorithm(ABC):
    """The first part is what the driver needs: see `driver.Procedure`. The rest explains and draws it."""

    title: str
    prunes = False  # whether it has cutoffs, so that the convention matters
    proves = True
    sweeps = True  # whether it passes each leaf just once, by reading it or by cutting it off
    widest_text = ""  # of the nodes, if they show more than a number
    widest_nudge = ""  # what a bound may have after its number
    negates = False  # whether `sign` is ever −1
    has_payoffs = False  # whether a value is one for each player
    is_recorded = False  # whether it plays a user's program, which may be wrong, and cuts off unseen
    code_size = 10, 38  # the lines and columns of its largest function
    badge_lines = 0  # the most that a badge has

    def __init__(self, convention: Convention, bounds: Bounds = UNBOUNDED):
        self.convention = convention
        self.bounds = bounds
        self.clamps = self.prunes and convention is Convention.FAIL_HARD

    @abstractmethod
    def call(self, node: Node, alpha: Value, beta: Value, moves: Sequence[int] | None = None) -> Requests:
        """`moves` are the children in the order in which to try them, if not from left to right."""

    def root_window(self) -> tuple[Value, Value]:
        return self.bounds

    def role(self, node: Node) -> Kind:
        return node.kind

    def window(self, alpha: Value, beta: Value) -> Window | None:
        return None

    def finish(self, visit: Visit, searched: Mapping[int, Visit]) -> Proof:
        return prove(visit.node, self.role(visit.node), searched, self.bounds)

    def unpruned(self) -> "SearchAlgorithm":
        """The algorithm that gives every node its true value."""
        return self

    @abstractmethod
    def pseudocode(self, frame: Frame) -> list[CodeLine]:
        """The function that is running at `frame`."""

    @abstractmethod
    def tell(self, frame: Frame, names: Names) -> Sentences:
        """A step at an inner node, in plain words."""

    def retell(self, frame: Frame, names: Names, usual: Sentences) -> Sentences:
        """The start, the reading of a leaf and the end are told alike, unless this says otherwise."""
        return usual

    def view(self, frame: Frame, place: Place) -> Shown:
        """What to draw at the path of `place`."""
        return frame.at(place)

    def sign(self, place: Place) -> int:
        """−1 where values are shown as MIN's payoff."""
        return 1

    def twin(self, place: Place) -> Place | None:
        """The earlier call whose result answered this one."""
        return None

    def fault_step(self, root: Place) -> int | None:
        """Where a recorded program first goes wrong."""
        return None

    def line_ahead(self, frame: Frame) -> Sequence[int]:
        """The moves that a step plays from its node without making calls, as a playout does."""
        return ()

    def progress(self, frame: Frame) -> tuple[str, int, int] | None:
        """What it counts, how many are done and how many there will be, if that is not the leaves."""
        return None


class Extension(SearchAlgorithm):
    """Adds something to each call of another algorithm, and leaves the rest to it."""

    def __init__(self, inner: SearchAlgorithm):
        super().__init__(inner.convention, inner.bounds)
        self.inner, self.code_size, self.clamps = inner, inner.code_size, inner.clamps
        self.title, self.prunes, self.widest_text = inner.title, inner.prunes, inner.widest_text
        self.widest_nudge, self.negates, self.has_payoffs = (
            inner.widest_nudge,
            inner.negates,
            inner.has_payoffs,
        )
        self.proves, self.sweeps, self.badge_lines = inner.proves, False, max(1, inner.badge_lines)

    def role(self, node: Node) -> Kind:
        return self.inner.role(node)

    def window(self, alpha: Value, beta: Value) -> Window | None:
        return self.inner.window(alpha, beta)

    def finish(self, visit: Visit, searched: Mapping[int, Visit]) -> Proof:
        return self.inner.finish(visit, searched)

    def unpruned(self) -> SearchAlgorithm:
        return self.inner.unpruned()

    def pseudocode(self, frame: Frame) -> list[CodeLine]:
        return self.inner.pseudocode(frame)

    def tell(self, frame: Frame, names: Names) -> Sentences:
        return self.inner.tell(frame, names)

    def retell(self, frame: Frame, names: Names, usual: Sentences) -> Sentences:
        return self.inner.retell(frame, names, usual)

    def view(self, frame: Frame, place: Place) -> Shown:
        return self.inner.view(frame, place)

    def sign(self, place: Place) -> int:
        return self.inner.sign(place)
