"""The driver, frames and pictures under algorithms that treeviz does not ship, written here."""

from enum import Enum, auto
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference import minimax, walk
from tests.strategies import tree, trees
from treeviz.diagram.diagram import Diagram
from treeviz.diagram.folding import Folding
from treeviz.diagram.overview import Overview
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.search.algorithms.alphabeta import AlphaBeta
from treeviz.search.algorithms.minimax import Minimax
from treeviz.search.convention import Convention
from treeviz.search.driver import Driver, TooManyCalls
from treeviz.search.frame import Status
from treeviz.search.options import ALGORITHMS, Algorithm, Options
from treeviz.search.requests import ENTER, TAKE, Descend, Event, Step, Use
from treeviz.search.trace import Trace
from treeviz.tree.node import MAX
from treeviz.tree.values import INF


class Own(Enum):
    HIT = auto()


class Backwards(AlphaBeta):
    def children(self, node):
        return reversed(range(len(node.children)))

    def search_child(self, node, child, alpha, beta):
        return (yield Descend(child, alpha, beta))

    def call(self, node, alpha, beta):
        v = -INF if node.kind is MAX else INF
        yield Step(ENTER, v, alpha, beta)
        for child in self.children(node):
            w = yield from self.search_child(node, child, alpha, beta)
            v = max(v, w) if node.kind is MAX else min(v, w)
            alpha, beta = (max(alpha, v), beta) if node.kind is MAX else (alpha, min(beta, v))
            yield Step(TAKE, v, alpha, beta)
            if alpha >= beta:
                break
        return v


class NullWindows(Backwards):
    """A child is first asked only whether it is better, and is searched again if so."""

    def children(self, node):
        return range(len(node.children))

    def search_child(self, node, child, alpha, beta):
        bound, gap = alpha if node.kind is MAX else beta, Fraction(1, 1000)
        if abs(bound) != INF:
            w = yield Descend(child, *sorted([bound, bound + (gap if node.kind is MAX else -gap)]))
            if not alpha < w < beta:
                return w
        return (yield Descend(child, alpha, beta))


class WithTable(Minimax):
    def __init__(self, convention):
        super().__init__(convention)
        self.table = {}

    def call(self, node, alpha, beta):
        if (known := (yield Use(self.table.get, node))) is not None:
            yield Step(ENTER, known)
            yield Step(Own.HIT, known)
            return known
        v = yield from super().call(node, alpha, beta)
        yield Use(self.table.update, {node: v})
        return v


def traced(root, algorithm):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(ALGORITHMS, Algorithm.ALPHABETA, algorithm)
        return Trace(root, Options())


def log(node, algorithm, path=(), alpha=-INF, beta=INF):
    """Runs a generator plainly, and yields the event and the path of every step."""
    if not node.children:
        yield Event.READ, path
        return node.value
    call, answer, searched = algorithm.call(node, alpha, beta), None, set()
    try:
        while True:
            request, answer = call.send(answer), None
            if isinstance(request, Step):
                yield request.event, path
            elif isinstance(request, Use):
                answer = request.action(request.argument)
            else:
                searched.add(request.child)
                answer = yield from log(
                    node.children[request.child],
                    algorithm,
                    (*path, request.child),
                    request.alpha,
                    request.beta,
                )
    except StopIteration as end:
        yield from [(Event.CUT, path)] * (0 < len(searched) < len(node.children))
        yield Event.FINISH, path
        return end.value


each_algorithm = pytest.mark.parametrize("algorithm", [Backwards, NullWindows, WithTable])


@each_algorithm
@given(root=trees(), seed=st.integers())
def test_every_step_can_be_sought_and_shows_only_what_is_true(algorithm, root, seed):
    trace, steps = traced(root, algorithm), [*log(root, algorithm(Convention.STANDARD))]
    assert (trace.visit.value, trace.steps) == (minimax(root), len(steps))
    truth = {path: minimax(node) for path, node in walk(root)}
    places = {path: trace.place(path) for path in truth}
    for step in Random(seed).sample(range(1, len(steps) + 1), min(len(steps), 20)):
        frame, (event, at) = trace.frame(step), steps[step - 1]
        assert (frame.event, frame.place.path) == (event, at)
        assert frame.read == sum(event is Event.READ for event, _ in steps[:step])
        assert frame.cutoffs == sum(event is Event.CUT for event, _ in steps[:step])
        for path, place in places.items():
            view = frame.at(place)
            assert (view.status is Status.ACTIVE) == (at[: len(path)] == path and not frame.done)
            if view.claim:
                bound, value = view.claim
                assert {"exact": truth[path] == value, "upper": truth[path] <= value}.get(
                    bound, truth[path] >= value
                )


@each_algorithm
@given(root=trees(), seed=st.integers(), whole=st.booleans())
def test_a_picture_does_not_depend_on_the_steps_drawn_before(algorithm, root, seed, whole):
    trace, folding = traced(root, algorithm), Folding(whole)
    diagram = Diagram(trace, folding)
    for step in Random(seed).choices(range(trace.steps + 1), k=6):
        assert [*diagram.scene(step).marks()] == [*Diagram(trace, folding).scene(step).marks()]
        assert 0 <= Overview(trace, 10).passed(trace.frame(step)) <= 1


def test_from_right_to_left_the_first_child_is_the_one_struck():
    trace = traced(tree([[9, 2], [5, 3]]), Backwards)
    end = trace.frame(trace.steps)
    assert [end.at(trace.place((0, index))).status for index in (0, 1)] == [Status.STRUCK, Status.SEARCHED]
    assert (trace.visit.best, end.reason(), end.skipped) == (1, None, 1)
    assert trace.frame(trace.cutoff_step(0)).reason().source.path == (1, 1)


def test_a_node_that_is_searched_again_shows_each_call_in_its_time():
    trace = traced(tree([3, [8, 5]]), NullWindows)
    first, second, place = trace.root.call(1), trace.root.call(2), trace.place((1,))
    assert trace.frame(first.first).at(place).variables.beta == Fraction(3001, 1000)
    assert trace.frame(second.first).at(place).variables.beta == INF
    assert trace.frame(second.first).at(trace.place((1, 0))).status is Status.WAITING


def test_a_table_cuts_tic_tac_toe_to_its_distinct_positions_and_is_not_asked_again():
    trace = traced(Document(Setup("tictactoe")).tree(), WithTable)
    assert trace.visit.visited == 16_168
    trace.algorithm.table.clear()
    assert Own.HIT in {trace.frame(step).event for step in range(200)}
    assert not trace.algorithm.table


def test_calls_that_use_nothing_outside_are_shared():
    trace = Document(Setup("tictactoe"), Options(Algorithm.MINIMAX)).search()
    assert sum(not visit.node.is_leaf for level in trace.visit.levels() for visit in level) == 4_520


def test_the_limit_on_calls_is_exact():
    root, minimax = tree([[1, 2], [3, 4]]), Minimax(Convention.STANDARD)
    assert Driver(minimax, most_calls=7).search(root).visited == 7
    with pytest.raises(TooManyCalls, match="limit of 6 calls"):
        Driver(minimax, most_calls=6).search(root)
