"""Guided practice: the search as a row of things to predict."""

from collections.abc import Callable, Iterator

from treeviz.practice import reasons
from treeviz.practice.question import Answer, Ask, Question
from treeviz.practice.rules import BACKWARDS, EQUALITY, MISTAKEN, SHALLOW, Call, Misconception, Rule
from treeviz.search.frame import Event, Frame
from treeviz.search.narration import name, narrate
from treeviz.search.place import Place
from treeviz.search.trace import Trace
from treeviz.tree.node import CHANCE, MAX
from treeviz.tree.values import Value, show


def questions(trace: Trace) -> Iterator[Question]:
    options = trace.options
    settled = 1  # the step that has no need of "where next?"
    for step in range(1, trace.steps + 1):
        frame = trace.frame(step)
        place = frame.place
        chooses = options.role(place.node) is not CHANCE
        if frame.event in (Event.ENTER, Event.READ) and place.parent:
            if step != settled:
                yield _next(trace, frame, place.parent)
            if options.prunes and chooses and frame.event is Event.ENTER:
                yield _window(trace, frame, place.parent)
        elif frame.event is Event.TAKE and chooses:
            yield _take(trace, frame)
            if options.prunes and frame.taken < len(place.node.children):
                yield _cut(trace, frame)
                settled = step + 1
        elif frame.event is Event.FINISH and (options.prunes or not chooses):
            yield _result(trace, frame)


def _next(trace: Trace, frame: Frame, parent: Place) -> Question:
    place = frame.place
    which = "next" if place.index else "first"
    why = f"{name(trace, place, capital=True)} is the {which} child of {name(trace, parent)} from the left."
    return Question(
        Ask.NEXT,
        frame.step,
        parent,
        "Which node does the search go to next?",
        "The search goes down before it goes across, and takes children from left to right.",
        place.path,
        why,
        f"{why} A node's children are searched before its siblings.",
        {BACKWARDS: (*parent.path, len(parent.node.children) - 1)},
    )


def _window(trace: Trace, frame: Frame, parent: Place) -> Question:
    place, now, above = frame.place, frame.place.progress(0), name(trace, parent)
    fresh = trace.options.role(parent.node) is CHANCE
    why = f"Below chance, at {above}, every search starts afresh" if fresh else f"They come down from {above}"
    why += f": {reasons.window(now.alpha, now.beta)}."
    mistaken = {} if fresh else _by_rule(trace, lambda rule: _numbers(_entered(rule, place))[1:])
    return Question(
        Ask.NUMBERS,
        frame.step,
        place,
        f"With which α and β does the search enter {name(trace, place)}?",
        "A child gets its parent's α and β as they are now. Only chance hands down a fresh −∞ and +∞.",
        (now.alpha, now.beta),
        why,
        why,
        mistaken,
        (("α", "−∞"), ("β", "+∞")),
    )


def _take(trace: Trace, frame: Frame) -> Question:
    place, size = frame.place, 3 if trace.options.prunes else 1
    child, node = place.child(frame.taken - 1), place.node
    before, now = _call(place, frame.taken - 1), _call(place, frame.taken)
    assert child.visit is not None
    returned = _call(child, len(child.visit.children))._replace(v=child.visit.value)
    own, other, best = ("α", "β", "highest") if node.kind is MAX else ("β", "α", "lowest")
    hint = f"v is the {best} value that has come back to this {node.kind.upper()} node."
    why = praise = narrate(trace, frame).what
    if size > 1:
        hint += f" {own} is the {best} of itself and v, and {other} does not change here."
        why += f" Only {own} can change at a {node.kind.upper()} node: {reasons.window(now.alpha, now.beta)}."
    asked = "are v, α and β" if size > 1 else "is v"
    return Question(
        Ask.NUMBERS,
        frame.step,
        place,
        f"{name(trace, child, capital=True)} returns to {name(trace, place)}. What {asked} there now?",
        hint,
        _numbers(now)[:size],
        praise,
        why,
        _by_rule(trace, lambda rule: _numbers(rule.take(node, before, returned))[:size]),
        tuple(zip("vαβ"[:size], ("" if old is None else show(old) for old in before), strict=False)),
        _numbers(returned._replace(v=now.v)) if size > 1 and child.node.children else None,
    )


def _cut(trace: Trace, frame: Frame) -> Question:
    place, now, options = frame.place, _call(frame.place, frame.taken), trace.options
    following = trace.frame(frame.step + 1)
    cuts = following.event is Event.CUT
    why = praise = reasons.going_on(trace, place, frame.taken)
    if cuts:
        why, praise = str(narrate(trace, following)), narrate(trace, following).why
    shallow = MISTAKEN[SHALLOW](options)
    forgetful = shallow.take(place.node, _entered(shallow, place), Call(now.v))
    return Question(
        Ask.CUT,
        following.step,
        place,
        f"{name(trace, place, capital=True)} has more to search. Cut, or go on?",
        f"Compare α and β at {name(trace, place)}, and cut when α {'>' if options.strict else '≥'} β.",
        cuts,
        praise,
        why,
        {EQUALITY: MISTAKEN[EQUALITY](options).cuts(now), SHALLOW: shallow.cuts(forgetful)},
    )


def _result(trace: Trace, frame: Frame) -> Question:
    place, options = frame.place, trace.options
    assert place.visit is not None
    hint = "It returns v. Put ≤ or ≥ in front if a skipped leaf below could have changed that."
    if options.role(place.node) is CHANCE:
        hint = "Multiply each child's value by its probability, and add them up."
    hint += " Fail-hard clamps it into the α … β that the node was given." if options.clamps else ""
    text = f"{name(trace, place, capital=True)} is finished. What does it return"
    text += ": a value, or a bound?" if options.prunes else "?"
    why = reasons.result(trace, place)
    return Question(
        Ask.RESULT, frame.step, place, text, hint, place.visit.claim, why, why, {}, (("returns", ""),)
    )


def _call(place: Place, taken: int) -> Call:
    now = place.progress(taken)
    return Call(now.v if taken else None, now.alpha, now.beta)


def _entered(rule: Rule, place: Place) -> Call:
    """How a rule would begin a node, were all right until then."""
    parent = place.parent
    if parent is None or rule.options.role(parent.node) is CHANCE:
        return Call(None)
    return rule.enter(parent.node, _call(parent, place.index))


def _numbers(call: Call) -> tuple[Value, ...]:
    return call.v or 0, call.alpha, call.beta


def _by_rule(trace: Trace, answer: Callable[[Rule], Answer]) -> dict[Misconception, Answer]:
    return {misconception: answer(rule(trace.options)) for misconception, rule in MISTAKEN.items()}
