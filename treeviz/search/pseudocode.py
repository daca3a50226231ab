"""The search as a textbook prints it, with the lines that a step has just run."""

from typing import NamedTuple

from treeviz.search.frame import Event, Frame
from treeviz.search.options import Algorithm, Options
from treeviz.tree.node import CHANCE, LEAF, MAX, OPPONENT, Kind


class CodeLine(NamedTuple):
    text: str
    lit: bool


def pseudocode(options: Options, frame: Frame) -> list[CodeLine]:
    """The function that is running at `frame`."""
    place = frame.place
    role = options.role(place.node)
    if role is LEAF:
        role = _callee(options, options.role(place.parent.node)) if place.parent else MAX
    callee: Kind | None = _callee(options, role)
    if any(options.role(child) not in (callee, LEAF) for child in place.node.children[:20]):
        callee = None
    event = frame.event
    if event is Event.FINISH and options.prunes and role is not CHANCE:
        now = place.progress(frame.taken)
        if options.closed(now.alpha, now.beta):
            event = Event.CUT  # it returns from inside the loop
    return [CodeLine(text, event is when) for text, when in _function(options, role, callee)]


def _callee(options: Options, role: Kind) -> Kind:
    if role is MAX and options.algorithm is Algorithm.EXPECTIMAX:
        return CHANCE
    return OPPONENT.get(role, MAX)


def _function(options: Options, role: Kind, callee: Kind | None) -> list[tuple[str, Event | None]]:
    """Where the children are not simply the opponent's, the call is to `value`, which picks the function."""
    window = ", α, β" if options.prunes else ""
    call = f"{callee}_value" if callee else "value"
    result = {MAX: "α", CHANCE: "min(max(v, α), β)"}.get(role, "β") if options.clamps else "v"
    loop: list[tuple[str, Event | None]]
    if role is CHANCE:
        start, each = "0", "p, child"
        fresh = ", −∞, +∞" if options.prunes else ""
        loop = [(f"    w ← {call}(child{fresh})", None), ("    v ← v + p·w", Event.TAKE)]
    else:
        start, each = "−∞" if role is MAX else "+∞", "child"
        loop = [(f"    w ← {call}(child{window})", None), (f"    v ← {role}(v, w)", Event.TAKE)]
        if options.prunes:
            own, other = ("α", "β") if role is MAX else ("β", "α")
            test = f"    if α {'>' if options.strict else '≥'} β:"
            loop.append((f"    {own} ← {role}({own}, v)", Event.TAKE))
            loop.append((f"{test} return {other if options.clamps else 'v'}", Event.CUT))
    return [
        (f"{role}_value(node{window}):", Event.ENTER),
        ("  if node is a leaf:", None),
        ("    return its value", Event.READ),
        (f"  v ← {start}", Event.ENTER),
        (f"  for {each} in node:", None),
        *loop,
        (f"  return {result}", Event.FINISH),
    ]
