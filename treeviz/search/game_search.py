"""Searches a game, whose tree may be far too large to grow whole."""

import warnings
from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from treeviz.games.catalogue import load
from treeviz.games.evaluation import Evaluation
from treeviz.games.game import Setup
from treeviz.games.growth import GameNode, Ply
from treeviz.games.sizing import estimated_sizes, has_few_positions
from treeviz.search import searcher
from treeviz.search.driver import Driver, TooManyCalls
from treeviz.search.forecast import Forecast
from treeviz.search.options import ALGORITHM_NAMES, Algorithm, Options, Order
from treeviz.search.ordering import estimate, reorder, sorted_moves
from treeviz.search.trace import Trace
from treeviz.tree.errors import InputWarning, LimitError
from treeviz.tree.node import Node
from treeviz.tree.values import Value

_SMALL = 16_000  # positions: a game with no more is counted before it is searched, which takes a moment
_TINY = 500  # positions: so many are counted in the first passes of a search that goes on to more
_QUICK = 50_000  # calls: a search that ends within so many needs no forecast
_QUICK_TO_A_DEPTH = 250_000  # such a search is seldom hopeless, and a forecast would add a tenth to it
_LONGEST_TRIAL = 200_000  # calls


class GameSearch:
    def __init__(self, evaluation: Evaluation, start: Hashable, options: Options):
        self._evaluation, self._start, self._options = evaluation, start, options

    @staticmethod
    def of(setup: Setup, options: Options) -> "GameSearch":
        evaluation = Evaluation(load(setup), setup.weights)
        return GameSearch(evaluation, evaluation.game.initial, options.in_force())

    def trace(self) -> Trace:
        """A search that is past the limits is refused, with a depth that would fit."""
        options, evaluation = self._options, self._evaluation
        may_count, most_counted, top = True, _SMALL, Ply(evaluation, 0)
        if (options.depth or not self.can_forecast) and not has_few_positions(
            evaluation.game, self._start, options.depth, _SMALL
        ):
            most_counted = min(_SMALL, _TINY)

        def tree_to(depth: int | None) -> tuple[Node, None]:
            nonlocal may_count, top
            top.stop_sharing()  # the pass before is over
            tree = (top := Ply(evaluation, depth)).node(self._start)
            if may_count := may_count and tree.try_to_count(most_counted):  # a deeper tree is larger still
                return reorder(tree, options, evaluation), None
            if (
                options.order.needs_true_values and options.budget is None
            ):  # Sorting the first moves may itself be a hopeless search.
                self.forecast.refuse_if_hopeless()
            return tree if options.order is Order.GIVEN else self._sorted_tree(depth), None

        try:
            trace = searcher.search(tree_to, options, evaluation, self._expected)
        except LimitError as error:
            if may_count or not self.can_forecast:
                raise
            self.forecast.refuse_if_hopeless()
            raise self.forecast.refusal(error.cause) from None
        if (remark := evaluation.remark_if_missing) and trace.options.depth is not None and _estimates(trace):
            warnings.warn(remark, InputWarning, stacklevel=1)
        return trace

    def within(self, most_calls: int) -> Trace | None:
        """None if the search takes more calls."""
        with suppress(TooManyCalls):
            return searcher.search(
                lambda depth: (self._sorted_tree(depth), None),
                self._options,
                self._evaluation,
                most_calls=most_calls,
            )
        return None

    @property
    def can_forecast(self) -> bool:
        """A budget and playouts set their own limits."""
        return self._options.budget is None and self._options.algorithm is not Algorithm.MCTS

    @cached_property
    def forecast(self) -> Forecast:
        options = self._options
        if options.order is Order.BEST:  # finding that order takes a search in the given one
            options = options._replace(order=Order.GIVEN)

        def trial(depth: int) -> int:
            shallow = GameSearch(self._evaluation, self._start, options._replace(depth=depth, bounds=None))
            trace = shallow.within(_LONGEST_TRIAL)
            return trace.visit.visited if trace else _LONGEST_TRIAL

        sizes = islice(estimated_sizes(self._evaluation.game, self._start), options.depth)
        return Forecast(ALGORITHM_NAMES[options.algorithm], sizes, trial, to_the_end=options.depth is None)

    def _expected(self, calls: int) -> int | None:
        has_one_depth = self._options.depth and not self._options.deepens
        if calls > (_QUICK_TO_A_DEPTH if has_one_depth else _QUICK) and self.can_forecast:
            return self.forecast.calls()
        return None

    def _sorted_tree(self, depth: int | None) -> GameNode:
        options, evaluation = self._options._replace(depth=depth), self._evaluation
        score = _TrueValues(evaluation, options) if options.order.needs_true_values else None
        sorter = partial(sorted_moves, options.order, score or partial(estimate, evaluation))
        return Ply(evaluation, options.depth, None if options.order is Order.GIVEN else sorter).node(
            self._start
        )


def _estimates(trace: Trace) -> bool:
    """Whether the search read a position at its depth limit, where the game was not over."""
    return any(visit.node.estimate is not None for level in trace.visit.levels() for visit in level)


class _TrueValues:
    """Finds them in an unsorted copy of the tree. Searching the sorted one would sort all of it."""

    def __init__(self, evaluation: Evaluation, options: Options):
        self._plies = [Ply(evaluation, options.depth)]
        self._driver = Driver(options.procedure)

    def __call__(self, node: Node) -> Value:
        assert isinstance(node, GameNode)
        while len(self._plies) < node.below.number:
            self._plies.append(self._plies[-1].next())
        return self._driver.search(self._plies[node.below.number - 1].node(node.position)).value
