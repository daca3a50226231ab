"""The rules for a chance node's probabilities, whatever format they come from."""

from collections.abc import Sequence
from fractions import Fraction

from treeviz.tree.errors import TreevizError
from treeviz.tree.values import Value, show

_MOST_LOST_BY_ROUNDING = Fraction(1, 20)


def probability(value: Value) -> Fraction:
    if not 0 <= value <= 1:
        raise TreevizError(f"a probability lies between 0 and 1, and {show(value)} does not")
    return Fraction(value)


def equal_shares(outcomes: int) -> tuple[Fraction, ...]:
    return (Fraction(1, outcomes),) * outcomes


def check_total(probabilities: Sequence[Fraction]) -> None:
    if (total := sum(probabilities)) != 1:
        raise TreevizError(f"the probabilities add up to {show(total)}, not 1")


def are_rounded_shares(probabilities: Sequence[Fraction]) -> bool:
    """Whether each is 1/n cut to two or more decimals, like 0.33 three times."""
    first, outcomes = probabilities[0], len(probabilities)
    if not 0 < abs(first * outcomes - 1) <= _MOST_LOST_BY_ROUNDING or len(set(probabilities)) > 1:
        return False
    scale = next((10**places for places in range(2, 30) if 10**places % first.denominator == 0), None)
    return scale is not None and abs(first - Fraction(1, outcomes)) * scale < 1
