"""From a game's rules to its tree."""

from collections.abc import Hashable

from treeviz.games.evaluation import Evaluation
from treeviz.runtime import room_for_a_tree
from treeviz.tree import progress
from treeviz.tree.errors import LimitError
from treeviz.tree.limits import MAX_HEIGHT, too_high
from treeviz.tree.node import LEAF, Node

_SMALL = 30_000  # moves; a game that has more is sized up before it goes on


def expand(evaluation: Evaluation, state: Hashable, depth: int | None = None) -> Node:
    """The tree below `state`, to `depth` plies, with one node for each distinct state and depth."""
    game = evaluation.game
    score = game.utility if depth is None else evaluation.outcome
    levels: dict[int | None, dict[Hashable, Node]] = {}
    generated = covered = expected = 0

    def grow(state: Hashable, ply: int) -> Node:
        nonlocal generated, covered
        moves = game.moves(state)
        generated += len(moves)
        if generated > _SMALL:
            keep_count()
        if not moves:
            return Node(LEAF, value=score(state), position=state)
        if ply == depth:
            estimate = evaluation.estimate(state)
            return Node(LEAF, value=estimate, estimate=estimate, position=state)
        if ply == MAX_HEIGHT:
            raise too_high()
        known = levels.setdefault(None if depth is None else ply, {})
        children, before = [], covered
        for _, result in moves:
            child = known.get(result)
            if child is None:
                child = known[result] = grow(result, ply + 1)
            children.append(child)
        node = Node(game.to_move(state), tuple(children), moves=tuple([m for m, _ in moves]), position=state)
        covered = before + node.size
        return node

    def keep_count() -> None:
        nonlocal generated, expected
        generated, expected = _SMALL - 2_000, expected or size_up()
        progress.report("Generating", min(1, covered / expected))

    def size_up() -> int:
        from treeviz.games.sizing import size_within_limits

        return size_within_limits(game, state, depth)

    try:
        with room_for_a_tree():
            return grow(state, 0)
    except LimitError as error:
        if "--depth" in str(error):
            raise
        size_up()  # for its advice
        raise LimitError(f"{str(error).partition(';')[0]}; use a lower --depth") from None
    finally:
        levels.clear()  # `grow` refers to itself, and would keep the tree until a collection
