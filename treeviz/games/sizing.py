"""How large a game's tree would be, found without growing it."""

from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import Any

from treeviz.games.game import Game
from treeviz.tree import progress
from treeviz.tree.errors import LimitError
from treeviz.tree.limits import MAX_HEIGHT, MAX_NODES

_SAMPLE = 1_500
_DOUBT = 1.1  # an estimate this close to the limit is left to the exact count


def size_within_limits(game: Game[Any], start: Hashable, depth: int | None) -> int:
    """Count level by level: exactly while a level has few distinct states, then from a sample of them."""
    random = Random(0)
    level: dict[Hashable, float] = {start: 1}
    total, ply, fits = 1.0, 0, 0
    while level and ply != depth:
        progress.report("Estimating the size")
        below: dict[Hashable, float] = {}
        for state, times in level.items():
            moves = game.moves(state)
            total += times * len(moves)
            if total > MAX_NODES * _DOUBT or (moves and ply == MAX_HEIGHT):
                limit = f"{MAX_HEIGHT:,} levels" if ply == MAX_HEIGHT else f"{MAX_NODES:,} nodes"
                raise LimitError(
                    f"this game's tree would pass the limit of {limit}; --depth {fits} would fit"
                )
            for _, result in moves:
                below[result] = below.get(result, 0) + times
        level, ply = below, ply + 1
        fits = ply if total * _DOUBT <= MAX_NODES else fits
        if len(level) > _SAMPLE:
            share = sum(level.values()) / _SAMPLE
            drawn = Counter(random.choices(list(level), list(level.values()), k=_SAMPLE))
            level = {state: times * share for state, times in drawn.items()}
    return round(total)
