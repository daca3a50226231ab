"""Parses the literals of Python, JSON, Lisp and the C family into one form. Nothing is evaluated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from treeviz.formats.common.messages import quoted
from treeviz.formats.common.numbers import number
from treeviz.formats.common.tokens import COMMENT, QUOTED, SPACE, Token, mixed_number, unquote
from treeviz.formats.common.vocabulary import KINDS, field_named_by, kind_named
from treeviz.tree.errors import ReadError
from treeviz.tree.limits import MAX_NESTING, too_high
from treeviz.tree.payoffs import as_value, misfit
from treeviz.tree.progress import report
from treeviz.tree.values import Value, spell

BLANK = rf"[{SPACE}]++|{COMMENT}|/\*(?s:.*?)\*/|\\(?=\n)"

_WORD = rf"""(?:[^{SPACE}\[\](){{}},;:="'“”‘’`#/]++|/(?![/*])|::|(?<=\w)['’]++)++"""
_TOKEN = re.compile(
    rf"(?:{BLANK})*+(?:(?P<open>[\[({{]|['`](?=\((?![^'\n]*'\s*[,:\]}})])))|(?P<close>[\])}}])"
    rf"|(?P<quoted>{QUOTED})|(?P<word>{_WORD})|(?P<end>\Z)|(?P<mark>=>|.))"
)
_ARRAY_TYPE = re.compile(r"(?:new\s+[\w.<>]*+\s*+(?:\[[\d,]*+\]\s*+)*+|(?:\[\d*+\]){1,32}+\w++)(?=[{(])")
_LISP_COMMENT = re.compile(r"(?<=[\s()]);[^\n]*+")
_WORDY_COMMENT = re.compile(r"(?<=\s);++[^=\[\]\d\n]++(?![^\n])")
_CLOSING = {"[": "]", "(": ")", "{": "}"}

_CONVERSIONS = r"(?:\w+\.)*(?:array|asarray|tensor|float\d*|int\d*|Decimal|Fraction|list|tuple|OrderedDict)"
_NODES = r"\w*(?:[Nn]ode|[Tt]ree|[Ll]eaf|State|Terminal|Branch|Vertex)"
_CONSTRUCTORS = rf"(?:\w+\.)*(?:of|asList|\w+Of|vec!|dict|list|c|{_NODES})"
_NAMES = r"(?i:max|min|chance)|[A-Z]\d*"


def fault_at(start: int, cause: str, length: int = 1) -> ReadError:
    return ReadError(cause, length=length, offset=start)


@dataclass(slots=True, eq=False)
class Literal:
    """`kind` is `word`, `quoted`, an opening bracket, or `line` for a list without brackets.

    `key` is what stood before it in a dictionary, and a list's `text` is the function that it follows.
    """

    kind: str
    text: str
    start: int
    items: Sequence["Literal"] = ()
    key: "Literal | None" = None
    is_constructed: bool = False  # by a call such as `Node(3)`
    payoffs: Value | None = None  # of a list that counts as one word

    @property
    def is_atom(self) -> bool:
        return self.kind in ("word", "quoted")

    @property
    def is_dictionary(self) -> bool:
        return bool(self.items) and self.items[0].key is not None

    @property
    def is_nothing(self) -> bool:
        if self.kind == "word":
            return self.text.lower() in ("none", "null", "nil", "nullptr", "undefined")
        return not self.is_atom and not self.items

    @property
    def is_name(self) -> bool:
        if self.kind == "word" and not re.match(r"[^\W\d]", self.text):
            return False  # a mistyped number
        return self.is_atom and not self.is_nothing and self.number is None

    @property
    def number(self) -> Value | None:
        return self.payoffs or (number(self.text) if self.is_atom else None)

    def as_payoffs(self) -> Value | None:
        """Its numbers, if it is a list of nothing else."""
        numbers = [item.number for item in self.items if not (item.key or item.payoffs)]
        given = [each for each in numbers if each is not None]
        return as_value(given) if given and len(given) == len(self.items) else None

    def atoms(self) -> Iterator["Literal"]:
        stack = [self]
        while stack:
            literal = stack.pop()
            stack += literal.items
            if literal.is_atom:
                yield literal

    def value(self) -> Value:
        if (value := self.number) is not None:
            return value
        if self.is_nothing:
            raise self.fault(f"{self} is a leaf with no value; give it a number, or children")
        raise self.fault(f"{self} is not a number")

    def fault(self, cause: str) -> ReadError:
        return fault_at(self.start, cause, len(self.text) + 2 * (self.kind == "quoted"))

    def __str__(self) -> str:
        return quoted(self.text) if self.is_atom else "this list"


class Scanner:
    """Given a number of `payoffs`, each list of numbers is read as one word."""

    def __init__(self, text: str, payoffs: int | None = None):
        self._payoffs = payoffs
        self.text = text
        self.at = 0
        self._tokens = 0

    def literal(self) -> Literal:
        """The one that comes next, with all that it holds."""
        stack: list[tuple[Literal, list[Literal]]] = []
        key: Literal | None = None
        may_separate = False
        while True:
            kind, word, start = self._take()
            if kind == "mark" and stack:
                group, items = stack[-1]
                comment = _LISP_COMMENT if group.kind == "(" else _WORDY_COMMENT
                if remark := comment.match(self.text, start):
                    self.at = remark.end()
                    continue
                if word in (":", "=", "=>") and may_separate and items[-1].is_atom and not items[-1].key:
                    key = items.pop()
                elif word != "," or not may_separate:
                    raise _unexpected(word, start)
                may_separate = False
                continue
            if kind == "end" and stack:
                group = stack[-1][0]
                cause = f"this bracket is never closed: a “{_CLOSING[group.kind]}” is missing"
                raise fault_at(group.start, cause)
            if kind == "close" and stack and not key:
                done = self._close(*stack.pop(), word, start)
            elif kind in ("close", "mark", "end"):
                raise _unexpected(word, start)
            else:
                is_head = (
                    bool(stack) and not stack[-1][1] and stack[-1][0].kind == "(" and not stack[-1][0].text
                )
                done = self._begin(kind, word, start, is_head)
                done.key, key = key, None
                if not done.is_atom:
                    if len(stack) > MAX_NESTING:
                        raise too_high()
                    stack.append((done, []))
                    may_separate = False
                    continue
            if not stack:
                return done
            stack[-1][1].append(done)
            may_separate = True

    def _close(self, group: Literal, items: list[Literal], bracket: str, at: int) -> Literal:
        if self._payoffs and re.fullmatch(_NODES, group.text):  # as in `Leaf(1, 2, 6)`
            arguments = self.as_payoffs(Literal("(", "", group.start, items))
            items = [arguments] if arguments.payoffs else items
        return self.as_payoffs(_closed(group, items, bracket, at))

    def as_payoffs(self, group: Literal) -> Literal:
        if not self._payoffs or (payoffs := group.as_payoffs()) is None:
            return group
        if cause := misfit(payoffs, self._payoffs):
            raise group.fault(cause)
        return Literal("word", spell(payoffs), group.start, (), group.key, group.is_constructed, payoffs)

    def _take(self) -> tuple[str, str, int]:
        match = _TOKEN.match(self.text, self.at)
        assert match and match.lastgroup
        self.at = match.end()
        self._tokens += 1
        if self._tokens % 1024 == 0:
            report("Reading", self.at / len(self.text))
        return match.lastgroup, match[match.lastgroup], match.start(match.lastgroup)

    def _begin(self, kind: str, word: str, start: int, is_head: bool) -> Literal:
        """An atom, or a list that is still empty. A head, like the `S` of `(S(L 3 5))`, is no function."""
        text = self.text
        if kind == "quoted":
            return Literal(kind, unquote(text, Token(kind, word, start)), start)
        if word in ("new", "[") and (declared := _ARRAY_TYPE.match(text, start)):
            self.at, word = declared.end() + 1, ""
        elif word in ("'", "`", "vec!") and text.startswith(("(", "["), self.at):
            self.at, word = self.at + 1, ""
        elif kind == "open":
            word = ""
        elif text.startswith(("(", "["), self.at) and _is_function(word, is_head):
            if text[self.at] == "[":
                raise fault_at(start, f"{quoted(word)} stands before a list, with no comma", len(word))
            self.at += 1
        elif "/" in word and (cause := mixed_number(text, start)):
            raise fault_at(start, cause, len(word))
        else:
            return Literal(kind, word, start)
        return Literal(text[self.at - 1], word, start)


def is_data_function(name: str) -> bool:
    """Whether a call of it only spells out a value or a node."""
    return bool(re.fullmatch(f"{_CONVERSIONS}|{_CONSTRUCTORS}|Max|Min|Chance|[A-Z]\\d*", name))


def _is_function(word: str, is_head: bool) -> bool:
    if is_head:
        return bool(re.fullmatch(f"[-+]?{_CONVERSIONS}|{_CONSTRUCTORS}", word)) and len(word) > 1
    return number(word) is None


def _closed(group: Literal, items: list[Literal], bracket: str, at: int) -> Literal:
    if bracket != _CLOSING[group.kind]:
        raise fault_at(at, f"expected “{_CLOSING[group.kind]}”, but found “{bracket}”")
    if group.kind == "(" and not group.text and items and items[0].kind == "word":
        if items[0].text in ("list", "quote", "vector"):
            group.text = items.pop(0).text.replace("vector", "of").replace("list", "of")
        elif len(items) == 3 and items[1].text == ".":
            del items[1]
    group.items = items
    if group.text:
        return _called(group, items)
    if odd := next((item for item in items if bool(item.key) != group.is_dictionary), None):
        raise odd.fault("give every entry here a key, or none of them; is a colon or a comma missing?")
    return group


def _called(call: Literal, arguments: list[Literal]) -> Literal:
    """What `np.array(…)`, `float("inf")`, `Node(…)` or `max(…)` stands for."""
    function = call.text.lstrip("-+")
    given = [item for item in arguments if not item.key or item.key.text != "dtype"]
    kind = kind_named(function[:-4]) if function.lower().endswith("node") else None  # as of `ExpectNode`
    converts = function == "quote" or re.fullmatch(_CONVERSIONS, function)
    if (
        converts
        and given
        and all(item.is_atom and not item.payoffs for item in given)
        and function not in ("list", "array")
    ):
        spelled = "/".join(item.text for item in given) if function.endswith("Fraction") else given[0].text
        if len(given) == 1 or function.endswith("Fraction"):
            word = (call.text.removesuffix(function) + spelled).removeprefix("--")
            if not re.search(r"int\d*\Z", function) or isinstance(number(word), int):
                return Literal("word", word, call.start, (), call.key)
    elif function != call.text:
        pass
    elif converts and len(given) == 1 and (given[0].payoffs or not given[0].is_atom):
        given[0].key = call.key
        return given[0]
    elif (re.fullmatch(_NAMES, function) or kind) and not any(item.key for item in given):
        return Literal("(", "", call.start, [Literal("word", kind or function, call.start), *given], call.key)
    elif re.fullmatch(rf"(?:\w+\.)*{_NODES}", function):
        if kind:
            given.append(Literal("word", kind, call.start, key=Literal("word", "kind", call.start)))
        if node := _constructed(call, given):
            node.key, node.is_constructed = call.key, True
            return node
    elif re.fullmatch(_CONSTRUCTORS, function) and len({item.key is None for item in given}) < 2:
        return Literal("[", "", call.start, given, call.key)
    raise call.fault(f"{quoted(call.text + '(…)')} is code, which is never run; write out the values")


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


def _unexpected(word: str, start: int) -> ReadError:
    if word == ",":
        return fault_at(start, "a value is missing before this comma")
    if word and word in "\"'“‘":
        return fault_at(start, "this quotation mark is not closed on its line")
    return fault_at(start, f"expected a value, but found {quoted(word) if word else 'the end of the text'}")
