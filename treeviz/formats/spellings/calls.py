"""What a call that only spells out data stands for: `np.array(…)`, `float("inf")`, `Node(…)` or `max(…)`."""

import re

from treeviz.formats.common.messages import quoted
from treeviz.formats.common.numbers import number
from treeviz.formats.common.vocabulary import KINDS, field_named_by, kind_named
from treeviz.formats.spellings.literals import Literal

_CONVERSIONS = r"(?:\w+\.)*(?:array|asarray|tensor|float\d*|int\d*|Decimal|Fraction|list|tuple|OrderedDict)"
NODES = r"\w*(?:[Nn]ode|[Tt]ree|[Ll]eaf|State|Terminal|Branch|Vertex)"
_CONSTRUCTORS = rf"(?:\w+\.)*(?:of|asList|\w+Of|vec!|dict|list|c|{NODES})"
_NAMES = r"(?i:max|min|chance)|[A-Z]\d*"


def is_data_function(name: str) -> bool:
    """Whether a call of it only spells out a value or a node."""
    return bool(re.fullmatch(f"{_CONVERSIONS}|{_CONSTRUCTORS}|Max|Min|Chance|[A-Z]\\d*", name))


def is_function(word: str, is_head: bool) -> bool:
    if is_head:
        return bool(re.fullmatch(f"[-+]?{_CONVERSIONS}|{_CONSTRUCTORS}", word)) and len(word) > 1
    return number(word) is None


def meaning_of(call: Literal) -> Literal:
    """A word or a list. Any other call is refused."""
    meaning = _meaning(call, [item for item in call.items if not item.key or item.key.text != "dtype"])
    if meaning is None:
        raise call.fault(f"{quoted(call.text + '(…)')} is code, which is never run; write out the values")
    meaning.key = call.key
    return meaning


def _meaning(call: Literal, given: list[Literal]) -> Literal | None:
    function = call.text.lstrip("-+")
    kind = kind_named(function[:-4]) if function.lower().endswith("node") else None  # as of `ExpectNode`
    converts = function == "quote" or re.fullmatch(_CONVERSIONS, function)
    are_words = given and all(item.is_atom and not item.payoffs for item in given)
    if converts and are_words and function not in ("list", "array"):
        return _converted(call, function, given)
    if function != call.text:  # only a number can have a sign
        return None
    if converts and len(given) == 1 and (given[0].payoffs or not given[0].is_atom):
        return given[0]
    if (re.fullmatch(_NAMES, function) or kind) and not any(item.key for item in given):
        return Literal("(", "", call.start, [Literal("word", kind or function, call.start), *given])
    if re.fullmatch(rf"(?:\w+\.)*{NODES}", function):
        if kind:
            given.append(Literal("word", kind, call.start, key=Literal("word", "kind", call.start)))
        if node := _constructed(call, given):
            node.is_constructed = True
        return node
    if re.fullmatch(_CONSTRUCTORS, function) and len({item.key is None for item in given}) < 2:
        return Literal("[", "", call.start, given)
    return None


def _converted(call: Literal, function: str, given: list[Literal]) -> Literal | None:
    """The number in `-float("inf")` or `Fraction(1, 3)`. `int(2.5)` would have to be worked out."""
    if len(given) > 1 and not function.endswith("Fraction"):
        return None
    sign = call.text.removesuffix(function)
    word = (sign + "/".join(item.text for item in given)).removeprefix("--")
    if re.search(r"int\d*\Z", function) and not isinstance(number(word), int):
        return None
    return Literal("word", word, call.start)


def _constructed(call: Literal, given: list[Literal]) -> Literal | None:
    """`Node(3)`, a named list, or an object whose positional arguments are told apart by their types."""
    loose = [item for item in given if not item.key]
    if len(given) == 1 == len(loose):
        return given[0]
    numbers = [item for item in loose if item.number is not None and not item.is_constructed]
    nodes = [item for item in loose if item.is_constructed]
    for item in loose:
        if item.kind == "word" and (member := re.fullmatch(r"\w+\.(MAX|MIN|CHANCE)", item.text)):
            item.text, item.key = member[1], Literal("word", "kind", item.start)
    loose = [item for item in loose if not item.key]
    if len(loose) == len(given) and not (numbers and (nodes or loose[-1].kind == "[" or loose[0] in numbers)):
        return Literal("(", "", call.start, given)
    fields = [item for item in given if item.key]
    has_value = any(item.key and field_named_by(item.key.text) == "value" for item in fields)
    loose = [item for item in loose if not item.is_constructed and not item.is_nothing]
    for item in [*loose, *([Literal("[", "", nodes[0].start, nodes)] if nodes else [])]:
        field = "name" if item.kind == "quoted" else "children"
        field = ("name" if has_value else "value") if item in numbers else field
        field = "kind" if item.kind == "quoted" and item.text.lower() in KINDS else field
        if item.is_atom and field == "children":
            return None
        item.key = Literal("word", field, item.start)
        fields.append(item)
    return Literal("(", "", call.start, fields)
