"""Reads a tree as code, notes or a spreadsheet spell it: whatever is not the bracket notation alone."""

import re
import warnings

from treeviz.formats import bracket
from treeviz.formats.bracket.parser import Parser
from treeviz.formats.cells import leaves
from treeviz.formats.common import captions
from treeviz.formats.common.notes import Notes
from treeviz.formats.common.tokens import fault
from treeviz.formats.spellings.assembler import Assembler
from treeviz.formats.spellings.definitions import check_root, essential, first_player, unwrapped
from treeviz.formats.spellings.leftovers import check_leftovers
from treeviz.formats.spellings.literals import Fault, Literal
from treeviz.formats.spellings.statements import Splitter, begins_in_brackets
from treeviz.tree.errors import InputWarning, ReadError
from treeviz.tree.node import MAX, Kind, Node

# One character for one, so that every column stays put.
_TYPESET = str.maketrans("［］（）｛｝，：；＝\u2028\u2029\x85\u00ad\u2060", "[](){},:;=\n\n\n- ")


def parse(notes: Notes, root: Kind | None, may_wrap: bool, bracket_error: ReadError | None) -> Node:
    """`bracket_error` is the bracket parser's error. It is raised if the text seems meant as brackets.

    If `may_wrap`, a row of leaves may go on for several lines.
    """
    typed = text = notes.rest
    if not text.isascii():
        text = re.sub(r"(?<=[\[(,])(\s*+)([−–])\s(?=[\d∞])", r"\1 \2", text.translate(_TYPESET))
    try:
        if leaves.fits(text):
            return _sheet(text, notes.first_player(root), may_wrap, bracket_error)
        tree = _Reader(text, notes, root).tree()
    except Fault as error:
        if bracket_error and text == typed and begins_in_brackets(text):
            raise bracket_error from None
        raise fault(text, error.start, error.cause, error.length) from None
    return tree or bracket.parse(text, notes.first_player(root) or MAX)


def _sheet(text: str, root: Kind | None, may_wrap: bool, bracket_error: ReadError | None) -> Node:
    is_wrapped_row = (
        bracket_error is None and "\t" not in text and re.match(r"[^\r\n]*\d, *[\r\n]+ *-?\d+, ?-?\d", text)
    )
    if is_wrapped_row:
        return bracket.parse(text, root or MAX)
    try:
        return leaves.parse(text, root or MAX, may_wrap)
    except ReadError as error:
        # For a row that was typed, the bracket parser knows the column too.
        is_typed = bracket_error and bracket_error.line == error.line and not re.search(r'[;\t"]', text)
        raise (bracket_error if bracket_error and is_typed else error) from None


class _Reader:
    def __init__(self, text: str, notes: Notes, root: Kind | None):
        self._text = text
        self._notes = notes
        self._root = root
        self._warning: ReadError | None = None

    def tree(self) -> Node | None:
        """None if the text holds nothing but prose and loose values."""
        assumed = self._notes.first_player(self._root) or MAX
        splitter = Splitter(self._text, assumed)
        found = list(unwrapped(list(splitter.statements())))
        statements = essential(found)
        if not statements:
            return None
        for name, _, value, _ in found:
            if name and name.kind == "quoted" and value.is_atom:  # an entry beside the "tree" of an object
                self._notes.read_line(f"{name.text}={value.text}", name.start)
        first = first_player(found) or self._notes.first_player(self._root) or MAX
        check_leftovers(found, statements, splitter.prose, self._warn)
        name, sign, value, tree = statements[0]
        if tree is None or len(statements) > 1 or (name and sign != "=" and captions.kind(name.text)):
            statements = [
                s._replace(value=splitter.literal_at(s.value.start)) if s.tree else s for s in found
            ]
            tree = Assembler(self._text, self._warn).tree(essential(statements), first)
            check_root(found, tree)
        else:
            if first is not assumed:
                tree = Parser(self._text, first, value.start).tree()
            if name and sign != "=" and tree.label is None:
                tree = tree.replace(label=name.text)
        if self._warning:
            warnings.warn(str(self._warning), InputWarning, stacklevel=2)
        return tree

    def _warn(self, place: Literal, cause: str) -> None:
        self._warning = self._warning or fault(self._text, place.start, cause)
