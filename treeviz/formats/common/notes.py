"""What the words around a tree say of it: who moves first, and what shape a row of leaves has."""

import math
import re
from functools import partial
from typing import NamedTuple

from treeviz.formats.common.margins import margins
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.tokens import fault, line_at
from treeviz.formats.common.vocabulary import KINDS
from treeviz.tree.build import with_first_player
from treeviz.tree.errors import OtherReading, ReadError
from treeviz.tree.node import MAX, MIN, OPPONENT, Kind, Node, first_player, payoffs_in, postorder
from treeviz.tree.text import count

_PLAYER = r"(?!(?-i:(?<=\d )min))\b(min|max)(?:imi[sz](?:er|ing))?(?:[ _](?:player|node|level))?\b"
_IS = r"(?: *+[:=] *+| (?:is|of) | )"
_FIRST = (
    rf"(?ai)\b(?:root|top|first|start(?:ing)?)(?:[ _]?(?:node|level|player|mover?))?"
    rf"(?: *+[:=] *+|(?: is| belongs to|(?<=root)) (?:an? |the )?){_PLAYER}"
    rf"|\b(?:start|begin)\w*+ with (?:an? |the )?{_PLAYER}"
    rf"|{_PLAYER} (?:(?:moves|goes|plays|is|to move|to play) )?"
    r"(?:first|starts|begins|(?:at |on )?(?:the )?(?:root|top))\b"
)
_SECOND = rf"(?ai){_PLAYER} (?:moves|goes|plays|is) second\b"
_TO_MOVE = rf"(?ai){_PLAYER}(?: to (?:move|play)|['’]s (?:turn|move))\b|\b(?:to move|turn) *+[:=] *+{_PLAYER}"
_HEDGE = r"(?ai)\b(?:if|not|suppose|unless|instead|would)\b|n['’]t\b"
_MENTION = r"(?ai)(?<!\d )\bmin(?:imi[sz]\w++)?\b(?! *+[\[(~:=])|\bopponent (?:\w++ )?(?:first|starts)"
_CALL = r"(?ai)\b(?:minimax|alpha_?beta)\w*+\(.*\bfalse\b"
_DEFINITION = r"(?ai)\s*+(?:min\b[^:]*+|\w++ *+)(?::|=|->)"

_SIZE = r"(\d{1,9})\b"
_DEPTH = rf"(?ai)\b(?:(?:tree|max)_?)?(?:depth|height){_IS}{_SIZE}|\b{_SIZE}[- ](?:ply|plies|levels)\b"
_BRANCHING = rf"(?ai)\bbranching(?:[ _]?factor)?{_IS}{_SIZE}|\A(?:#|//).*\bb ?= ?{_SIZE},? d ?="
_ARITY = {"binary": 2, "ternary": 3}
_ARRAY = r"\w *+((?:\[\d{0,9}\])(?:\[\d{1,9}\])++|\[\d{1,9}\]) *+= *+(?:\{|\Z)"
_SETTINGS = (
    r"(?ai)(?:\s*+(?:(?:depth|height|branching(?:[ _]?factor)?) *+[:=] *+\d++"
    r"|root *+[:=] *+(min|max)\b(?!\[))[,;]*+)++(?=\s*+(?:\Z|\[))"
)


class _Claim(NamedTuple):
    """`words` say that `player` moves first. They are not sure after an “if”, a “not” or the like."""

    player: Kind
    start: int
    is_sure: bool
    words: str


class _Number(NamedTuple):
    value: int
    start: int


class Notes:
    """`rest` is the text with its lines of settings blanked out, or `depth=3` would pass for a leaf."""

    def __init__(self, text: str, payoffs: int | None = None):
        self.payoffs = payoffs
        self.rest = self._text = text
        self._setting: Kind | None = None
        self._claims: list[_Claim] = []
        self._mention: int | None = None
        self._depth: _Number | None = None
        self._branching: _Number | None = None
        self._array: list[_Number] = []
        # A short text without letters has no notes, and compiling the patterns would slow the start.
        if len(text) > 10_000 or any(map(str.isalpha, text)):
            self._read_margins()

    def _read_margins(self) -> None:
        lines = list(margins(self._text))
        settings: list[tuple[int, int]] = []
        defining = [line.start for line in lines if re.match(_DEFINITION, line.words)]
        for start, code, words, comment in lines:
            if found := re.match(_SETTINGS, code):
                self._setting = KINDS.get((found[1] or "").lower(), self._setting)
                settings.append((start, found.end()))
            if found := re.search(_ARRAY, code):
                self._array = [_Number(int(n or 0), start) for n in re.findall(r"\[(\d*)\]", found[1])]
            # Among several definitions, “MIN to move” may speak of any of them.
            is_about_the_root = len(defining) < 2 or start < defining[0]
            self.read_line(words, start, is_about_the_root)
            self.read_line(comment, start, is_about_the_root)
        self._blank(settings)

    def _blank(self, settings: list[tuple[int, int]]) -> None:
        pieces: list[str] = []
        at = 0
        for start, length in settings:
            pieces += self._text[at:start], " " * length
            at = start + length
        if settings and (rest := "".join([*pieces, self._text[at:]])).strip():
            self.rest = rest

    def read_line(self, words: str, start: int, is_about_the_root: bool = True) -> None:
        """Note what a line outside the tree says about the first player and the shape."""
        words = " ".join(words[:1_000].split())
        is_sure = not re.search(_HEDGE, words)
        for pattern in (_FIRST, _SECOND, _TO_MOVE):
            for found in re.finditer(pattern, words):
                named = KINDS[_group(found).lower()]
                first = OPPONENT[named] if pattern is _SECOND else named
                fits = is_about_the_root or pattern is not _TO_MOVE
                self._claims.append(_Claim(first, start, is_sure and fits, found[0]))
        is_alone = not re.match(_DEFINITION, words) and not re.search(r"(?ai)\bmax(?:imi|\b)", words)
        if (is_alone and re.search(_MENTION, words)) or re.search(_CALL, words):
            self._mention = start
        if stated := re.search(_DEPTH, words):
            self._depth = _Number(int(_group(stated)), start)
        if stated := re.search(_BRANCHING, words):
            self._branching = _Number(int(_group(stated)), start)
        elif stated := re.search(r"(?ai)\b(binary|ternary) (?:\w++ )?tree", words):
            self._branching = self._branching or _Number(_ARITY[stated[1].casefold()], start)

    def first_player(self, root: Kind | None) -> Kind | None:
        """Who moves first. The caller's `root` applies if the text does not say, or is unclear."""
        players = {claim.player for claim in self._claims}
        if self._setting:
            return self._setting
        if len(players) == 1 and any(claim.is_sure for claim in self._claims):
            return players.pop()
        if root or MIN not in players:
            return root
        cause = "it is unclear whether MIN moves first; add a line root=min or root=max, or give --root"
        raise self._fault(next(claim.start for claim in self._claims if claim.player is MIN), cause)

    def check_player(self, tree: Node, root: Kind | None) -> None:
        """Warn where the words decided who moves first, or may have been meant to."""
        first = self.first_player(root)
        if payoffs_in(tree):
            if first is MIN and not (root or self._setting):
                claim = next(claim for claim in self._claims if claim.is_sure)
                self._warn(claim.start, f"player 2 moves first, because of the words {quoted(claim.words)}")
        elif root and first and first is not root and not self._setting:
            self._warn(self._claims[0].start, f"{first.upper()} moves first, as this line says")
        elif not (root or self._setting) and first is first_player(tree) is MIN:
            claim = next(claim for claim in self._claims if claim.is_sure)
            cause = f"MIN moves first, because of the words {quoted(claim.words)}"
            self._warn(claim.start, f"{cause}; a line root=max changes that", cause, starting(MAX, tree))
        elif first is None and self._mention is not None and tree.kind is MAX:
            cause = "MIN may be meant to start, but MAX does"
            self._warn(self._mention, f"{cause}; --root min changes that", cause, starting(MIN, tree))

    @property
    def states_branching(self) -> bool:
        return bool(self._branching or self._array[1:])

    def branching(self, tree: Node) -> int | None:
        """The branching factor that the text states, if `tree` is a flat row of leaves."""
        depth, branching = self._depth, self._branching
        if self._array[1:]:
            return self._array_branching(tree)
        if self._array and self._array[0].value != len(tree.children):
            self._warn(self._array[0].start, "the array is declared with another length than it is given")
        if tree.height != 1:
            self._warn_of_another_shape(tree)
            return None
        if branching is None:
            if depth and depth.value > 1:
                cause = "a depth is stated, but the leaves are one flat row; add branching=2, or "
                raise fault(self._text, depth.start, cause + "--branching", window=cause + "set Branching")
            return None
        width = branching.value
        levels = round(math.log(tree.leaves, width)) if width > 1 else 0
        # Some count a tree's levels of edges as its depth, and others its levels of nodes.
        if width**levels != tree.leaves or (depth and depth.value not in (levels, levels + 1)):
            shape = f"branching {width}" + (f" and depth {depth.value}" if depth else "")
            cause = f"a tree of {shape} does not have {count(tree.leaves, 'leaf', 'leaves')}"
            raise self._fault(branching.start, cause)
        return width

    def _warn_of_another_shape(self, tree: Node) -> None:
        depth, branching = self._depth, self._branching
        if depth and 0 < depth.value < tree.height:
            cause = "the whole tree is searched; {} would stop the search short"
            self._warn(depth.start, cause.format("--depth"), window=cause.format("depth"))
        elif depth and depth.value not in (tree.height, tree.height + 1):
            self._warn(depth.start, f"a depth of {depth.value} is not used: the tree has {tree.height}")
        if branching and any(len(n.children) not in (0, branching.value) for n in postorder(tree)):
            self._warn(branching.start, f"a branching of {branching.value} is not what this tree has")

    def _array_branching(self, tree: Node) -> int | None:
        first, *others = (size.value for size in self._array)
        sizes = [first or tree.leaves // max(math.prod(others), 1), *others]
        if math.prod(sizes) == tree.leaves:
            if tree.height == len(sizes):
                return None
            if tree.height == 1 and len(set(sizes)) == 1:
                return sizes[0]
        cause = "the values are not laid out as this array is declared; write each row in full, in braces"
        raise self._fault(self._array[0].start, cause)

    def _fault(self, start: int, cause: str) -> ReadError:
        return fault(self._text, start, cause)

    def _warn(self, start: int, cause: str, window: str = "", other: OtherReading | None = None) -> None:
        warn(cause, line_at(self._text, start), window, other)


def starting(player: Kind, tree: Node) -> OtherReading:
    """The window's offer to let that player move first."""
    return OtherReading(f"Let {player.upper()} Start", tree, partial(with_first_player, tree, player))


def _group(match: re.Match[str]) -> str:
    """The one group of the alternative that matched."""
    return match[match.lastindex or 0]
