"""Each step in plain words."""

from typing import NamedTuple

from treeviz.search.frame import Event, Frame
from treeviz.search.names import one_line
from treeviz.search.options import ALGORITHM_NAMES, Order
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.search.visit import Bound, Visit
from treeviz.tree.node import CHANCE, MAX, MIN, OPPONENT
from treeviz.tree.values import INF, count, show, show_probability, show_sum

_MOST_LISTED = 3
_MOST_TERMS = 6
_ORDERS = {
    Order.GIVEN: "Children are searched from left to right.",
    Order.REVERSED: "Every player's moves have been reversed.",
    Order.BEST: "The moves have been sorted so that each player's best comes first.",
    Order.WORST: "The moves have been sorted so that each player's worst comes first.",
    Order.EVALUATION: "The moves have been sorted so that those with the best estimate come first.",
}


class Narration(NamedTuple):
    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what} {self.why}"


def narrate(trace: Trace, frame: Frame) -> Narration:
    return Narration(*(_conclude if frame.done else _TELLERS[frame.event])(trace, frame))


def ask(trace: Trace, frame: Frame) -> Narration:
    """In place of the verdict of a step that may cut."""
    now = frame.place.progress(frame.taken)
    return Narration(_take(trace, frame)[0], f"α = {show(now.alpha)}, β = {show(now.beta)}: cut or go on?")


def describe(trace: Trace, place: Place, step: int) -> list[str]:
    """What there is to say of a node as of `step`, a line for each fact."""
    visit = place.visit
    lines = [name(trace, place, capital=True)]
    if place.node.children:
        lines[0] += f": {place.node.kind.upper()}, {count(place.node.size - 1, 'node')} below"
    lines += filter(None, [_sum(trace, place)])
    if step < place.first:
        return [*lines, "Not reached yet"]
    if visit is None:
        return [*lines, f"Skipped by the cutoff at step {place.first:,}"]
    lines.append(f"{'Entered' if visit.children else 'Read'} at step {place.first:,}")
    if trace.options.prunes:
        lines[-1] += f" with α = {show(visit.alpha)}, β = {show(visit.beta)}"
    if step < place.last:
        return [*lines, "Has not returned yet"]
    exactly = "exactly " if visit.claim.bound is Bound.EXACT else ""
    lines.append(f"Returned {show(visit.value)}: it is worth {exactly}{visit.claim.words()}")
    if visit.cutoff:
        skipped = count(len(place.node.children) - len(visit.children), "child", "children")
        lines.append(f"{visit.cutoff.capitalize()} cutoff: {skipped} skipped")
    return lines


def name(trace: Trace, place: Place, capital: bool = False) -> str:
    """What to call a place in a sentence. Users' own names keep their case."""
    text = trace.names.of(place) or f"the leaf {show(place.node.value)}"
    return "T" + text[1:] if capital and not place.node.label and text.startswith("the ") else text


def _visit(place: Place) -> Visit:
    assert place.visit is not None
    return place.visit


def _start(trace: Trace, frame: Frame) -> tuple[str, str]:
    tree = trace.tree
    size = f"{count(tree.size, 'node')} and {count(tree.leaves, 'leaf', 'leaves')}"
    what = f"{ALGORITHM_NAMES[trace.options.algorithm]} is about to search a tree of {size}."
    if not tree.children:
        return what, "There is no move to make."
    mover = "Chance" if tree.kind is CHANCE else tree.kind.upper()
    depth = trace.options.depth
    limit = "" if depth is None else f" The search stops after {count(depth, 'ply', 'plies')}."
    return what, f"{mover} moves first. {_ORDERS[trace.options.order]}{limit}"


def _enter(trace: Trace, frame: Frame) -> tuple[str, str]:
    place, visit = frame.place, _visit(frame.place)
    node, here = place.node, name(trace, place)
    if trace.options.role(node) is CHANCE:
        mover = "chance picks" if node.kind is CHANCE else "MIN picks at random"
        fresh = ", each searched with a fresh window" if trace.options.prunes else ""
        return (
            f"Enter {here}, where {mover} among {count(len(node.children), 'outcome')}.",
            f"Its value is their weighted average{fresh}.",
        )
    wish = "highest" if node.kind is MAX else "lowest"
    moves = count(len(node.children), "move")
    what = f"{_played(trace, place)}Enter {here}, where {node.kind.upper()} has {moves}"
    if not trace.options.prunes:
        return what + ".", f"Its value is the {wish} of its children's, so they come first."
    known = [f"MAX can already get {show(visit.alpha)}"] if visit.alpha > -INF else []
    known += [f"MIN can already hold MAX to {show(visit.beta)}"] if visit.beta < INF else []
    meaning = ", and ".join(known) or "nothing is guaranteed yet"
    return f"{what} and wants the {wish}.", f"α = {show(visit.alpha)}, β = {show(visit.beta)}: {meaning}."


def _played(trace: Trace, place: Place) -> str:
    """A position is named after its move, and this says so."""
    if not (trace.game and place.parent and place.move):
        return ""
    return f"{trace.game.players[place.parent.node.kind is MIN]} plays {one_line(place.move)}. "


def _sum(trace: Trace, place: Place) -> str:
    """How a game's position at the horizon gets its value."""
    if not trace.evaluation or place.node.children or place.node.estimate is None:
        return ""
    if not trace.evaluation.game.weights:
        return "This game has no features to count."
    return f"The evaluation is {trace.evaluation.explain(place.node.position, named=True)}."


def _read(trace: Trace, frame: Frame) -> tuple[str, str]:
    place = frame.place
    assert place.parent is not None
    value, label = show(place.node.value), trace.names.of(place)
    why = f"The value goes up to {name(trace, place.parent)}."
    if place.node.estimate is not None:
        what = f"{label or 'This node'} is at the depth limit, so it is estimated at {value}."
        return _played(trace, place) + what, _sum(trace, place) or why
    if trace.game:
        winner = trace.game.players[place.node.value < 0]
        outcome = f"{winner} wins" if place.node.value else "a draw"
        return f"{label} ends the game: {outcome}, which is worth {value}.", why
    return f"Read the leaf {label}: it is worth {value}." if label else f"Read the leaf {value}.", why


def _take(trace: Trace, frame: Frame) -> tuple[str, str]:
    place = frame.place
    child, here = place.child(frame.taken - 1), name(trace, place)
    claim = _visit(child).claim
    news = name(trace, child, capital=True)
    news += f" is worth {claim.words()}" if trace.names.of(child) else " comes back"
    before, now = place.progress(frame.taken - 1), place.progress(frame.taken)
    if now.best is None:
        chance = show_probability(place.node.probability(child.index))
        far = "is" if now.claim else "so far is"
        return (
            f"{news}, with probability {chance}.",
            f"The sum at {here} {far} {weighted_sum(place, now.taken)}.",
        )
    player = place.node.kind.upper()
    if child.index == 0 or now.v != before.v:
        change = "becomes" if child.index == 0 else "rises to" if player == "MAX" else "falls to"
        what = f"{news}, so v at {here} {change} {show(now.v)}."
    else:
        what = f"{news}, which is no better for {player}: v at {here} stays {show(now.v)}."
    left = len(place.node.children) - now.taken
    if not trace.options.prunes:
        return what, f"{player} has {count(left, 'more move')} to try." if left else "That was the last move."
    if place.node.kind is MAX:
        why = f"α {'stays' if now.alpha == before.alpha else 'rises to'} {show(now.alpha)}"
    else:
        why = f"β {'stays' if now.beta == before.beta else 'falls to'} {show(now.beta)}"
    if now.alpha < now.beta:
        return what, why + (", and α < β, so the search goes on." if left else ". That was the last move.")
    if now.alpha == now.beta and trace.options.strict:
        return what, f"{why}. Now α = β, but this convention cuts only when α > β."
    test = "α > β" if trace.options.strict else "α ≥ β"
    return what, f"{why}. Now {test}" + ("." if left else ", but no move is left to skip.")


def weighted_sum(place: Place, taken: int) -> str:
    """A chance node's sum over its first `taken` outcomes: `1/2·0 + 1/2·10 = 5`."""
    odds, visits = place.node.probability, _visit(place).children
    first = max(0, taken - _MOST_TERMS)
    terms = show_sum((show_probability(odds(i)), visits[i].value) for i in range(first, taken))
    return f"{'… + ' if first else ''}{terms} = {show(place.progress(taken).v)}"


def _cut(trace: Trace, frame: Frame) -> tuple[str, str]:
    place, now = frame.place, frame.place.progress(frame.taken)
    kind, here = place.node.kind, name(trace, place)
    opponent = OPPONENT[kind].upper()
    skipped = f"{_skipped(trace, frame)} skipped: {'a beta' if kind is MAX else 'an alpha'} cutoff."
    reason = frame.reason()
    if reason is None:
        return f"{kind.upper()} already gets {show(now.v)} at {here}.", f"Nothing can beat that, so {skipped}"
    has = f"get {show(now.alpha)}" if kind is MIN else f"hold MAX to {show(now.beta)}"
    what = (
        f"{name(trace, place, capital=True)} is worth {'at most' if kind is MIN else 'at least'} "
        f"{show(now.v)}, and {opponent} can already {has} at {name(trace, reason.ancestor)} "
        f"by moving to {name(trace, reason.move)}."
    )
    near = reason.ancestor.depth == place.depth - 1
    if now.alpha == now.beta:
        verdict = f"gains nothing {'by moving to' if near else 'if play reaches'}"
    else:
        verdict = f"will never {'move to' if near else 'let play reach'}"
    return what, f"{opponent} {verdict} {here}, so {skipped}"


def _skipped(trace: Trace, frame: Frame) -> str:
    """The subject and verb of "G is skipped". An unread leaf's value is not given away."""
    rest = range(frame.taken, len(frame.place.node.children))
    names = [trace.names.of(frame.place.child(index)) or "" for index in rest[:_MOST_LISTED]]
    if len(rest) > _MOST_LISTED or not all(names):
        return f"its other {len(rest):,} moves are" if len(rest) > 1 else "its last move is"
    return f"{', '.join(names[:-1])} and {names[-1]} are" if len(names) > 1 else f"{names[0]} is"


def _finish(trace: Trace, frame: Frame) -> tuple[str, str]:
    place, visit = frame.place, _visit(frame.place)
    claim, v = visit.claim, place.progress(frame.taken).v
    what = f"{name(trace, place, capital=True)} is finished: it is worth {claim.words()}."
    if v != visit.value:
        window = f"{show(visit.alpha)} … {show(visit.beta)}"
        return (
            what,
            f"Fail-hard clamps v = {show(v)} into the window {window}, and returns {show(visit.value)}.",
        )
    if claim.bound is not Bound.EXACT:
        cause = "Leaves below it were skipped" if visit.cutoffs else "A value below it was clamped"
        return what, f"{cause}, so the {show(v)} that it returns is only a bound."
    if visit.best is None:
        return what, f"That is the weighted average {weighted_sum(place, frame.taken)}."
    return what, f"{place.node.kind.upper()}'s best move there is {_move(trace, place.child(visit.best))}."


def _move(trace: Trace, child: Place) -> str:
    if child.move and not trace.game:
        return f"{one_line(child.move)}, to {name(trace, child)}"
    return name(trace, child) if trace.game else f"to {name(trace, child)}"


def _conclude(trace: Trace, frame: Frame) -> tuple[str, str]:
    visit, line = trace.visit, trace.principal_variation
    what = f"Done: {name(trace, trace.root)} is worth {show(visit.value)}"
    what += "" if trace.options.depth is None else f" at depth {trace.options.depth}"
    if not visit.children:
        return f"Done: the only node is a leaf, worth {show(visit.value)}.", "There is no move to make."
    work = f"{visit.read:,} of {count(trace.tree.leaves, 'leaf', 'leaves')} read"
    work += f", {count(visit.cutoffs, 'cutoff')}." if trace.options.prunes else "."
    if visit.best is None:
        return f"{what} on average.", work
    play = [trace.names.of(place) or show(place.node.value) for place in line[bool(trace.game) : 10]]
    return (
        f"{what}, and {trace.tree.kind.upper()}'s best move is {_move(trace, line[1])}.",
        f"{work} Best play: {' → '.join(play)}{' → …' if len(line) > 10 else '.'}",
    )


_TELLERS = {
    Event.START: _start,
    Event.ENTER: _enter,
    Event.READ: _read,
    Event.TAKE: _take,
    Event.CUT: _cut,
    Event.FINISH: _finish,
}
