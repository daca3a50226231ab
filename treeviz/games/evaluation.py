"""What a position is taken to be worth where the search stops short: a weighted sum of features."""

import re
from collections.abc import Hashable, Mapping
from typing import Any, Final

from treeviz.games.game import Game
from treeviz.tree.errors import TreevizError
from treeviz.tree.values import INF, Value, parse_value, shorten, show, show_sum, simplest, spell

WIN = "win"
_WIN_WEIGHT = 1_000  # so that a win outranks every estimate


class Evaluation:
    """`weights` holds the game's features, and last of all `win`."""

    def __init__(self, game: Game[Any], text: str | None = None):
        self.game: Final = game
        self.weights: Final = game.weights | {WIN: _WIN_WEIGHT}
        self.weights.update(_parse(text or "", list(self.weights)))

    def estimate(self, state: Hashable) -> Value:
        return simplest(sum([self.weights[name] * x for name, x in self.game.features(state).items()]))

    def outcome(self, state: Hashable) -> Value:
        """A finished game, on the scale of the estimates."""
        return simplest(self.weights[WIN] * self.game.utility(state))

    def explain(self, state: Hashable, named: bool = False) -> str:
        """`3·1 + 1·2 = 5`, or if `named` `3·twos + 1·ones = 3·1 + 1·2 = 5`."""
        features = self.game.features(state)
        sides = [" + ".join(f"{show(self.weights[name])}·{name}" for name in features)] if named else []
        sides.append(show_sum((show(self.weights[name]), x) for name, x in features.items()))
        return " = ".join([*filter(None, sides), show(self.estimate(state))])


def write_weights(weights: Mapping[str, Value]) -> str:
    return ",".join(f"{name}={spell(weight)}" for name, weight in weights.items())


def _parse(text: str, known: list[str]) -> dict[str, Value]:
    names = {name.lower(): name for name in known}
    weights: dict[str, Value] = {}
    for term in filter(None, re.split(r"[,;\s]", re.sub(r"\s*[=:]\s*", "=", " ".join(text.split())))):
        word, equals, number = term.partition("=")
        if not equals:
            raise TreevizError(f"“{shorten(term, 40)}” is not a weight; write them like {known[0]}=2")
        if (name := names.get(word.lower())) is None:
            raise TreevizError(
                f"there is no weight “{shorten(word, 40)}”; this game's are {', '.join(known)}"
            )
        if name in weights:
            raise TreevizError(f"the weight “{name}” is given twice")
        try:
            weights[name] = parse_value(number)
        except TreevizError as error:
            raise TreevizError(f"the weight “{name}”: {error}") from None
        if abs(weights[name]) == INF or (name == WIN and weights[name] <= 0):
            raise TreevizError(f"the weight “{name}” must be a {'positive, ' * (name == WIN)}finite number")
    return weights
