"""A chance node's outcomes as code lists them: pairs such as `(0.25, 0)`, either way round."""

from collections.abc import Sequence
from fractions import Fraction

from treeviz.formats.common.probabilities import MOST_LOST_BY_ROUNDING
from treeviz.formats.spellings.literals import Literal
from treeviz.tree.node import CHANCE, Kind


def with_odds(children: Sequence[Literal], kind: Kind | None) -> Sequence[Literal]:
    """`children`, as objects with a probability if they are such pairs."""
    if not all(len(pair.items) == 2 and not pair.is_dictionary for pair in children):
        return children
    sides = [side for side in (0, 1) if _are_shares([pair.items[side] for pair in children])]
    whole = [side for side in sides if _add_up([pair.items[side] for pair in children])]
    if kind is not CHANCE:
        is_beside_lists = sides and all(
            pair.items[1 - sides[0]].items or pair.items[1 - sides[0]].payoffs for pair in children
        )
        if (whole or is_beside_lists) and all(pair.kind == "(" for pair in children):
            cause = "these pairs may hold probabilities; write chance[0.5: 3, 0.5: 5], or square brackets"
            raise children[0].fault(cause)
        return children
    if len(whole) > 1 and any(pair.items[0].number != pair.items[1].number for pair in children):
        raise children[0].fault("either half of these pairs may be the probability; write chance[0.5: 3, …]")
    if sides:
        side = (whole or sides)[0]
        for pair in children:
            odds, child = pair.items[side], pair.items[1 - side]
            odds.key, child.key = (Literal("word", field, pair.start) for field in ("probability", "child"))
    return children


def _are_shares(column: Sequence[Literal]) -> bool:
    numbers = [item.number for item in column if not item.payoffs]
    given = [number for number in numbers if number is not None]
    return len(given) == len(column) and any(isinstance(p, Fraction) and 0 < p < 1 for p in given)


def _add_up(column: Sequence[Literal]) -> bool:
    return abs(sum(float(item.value()) for item in column) - 1) <= MOST_LOST_BY_ROUNDING
