"""Subtrees and rows of values, to and from the clipboard as text."""

import re

from PySide6.QtGui import QGuiApplication

from treeviz import formats
from treeviz.gui.document.tree_storage import TreeStorage
from treeviz.gui.editor.selection import Selection
from treeviz.gui.widgets.actions import Command, Keys
from treeviz.tree import bulk, edits
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import CHANCE, MAX, OPPONENT, Kind, Node, Path, payoffs_in
from treeviz.tree.payoffs import check_fit, first_mover, player_at, with_turn_passed
from treeviz.tree.values import count


class Clipboard:
    """While watching, Copy takes the whole tree and Paste opens one."""

    def __init__(self, selection: Selection, files: TreeStorage):
        self._selection = selection
        self._files = files
        self._edges: dict[str, edits.Branch] = {}  # the text last copied, and what was on the edge to it
        self._turns: dict[str, int] = {}  # and, in a tree with payoffs, whose turn it was there

    def commands(self) -> dict[str, Command]:
        at = self._selection
        return {
            "cut": Command("Cu&t", lambda: self._copy(cut=True), (Keys.Cut,), lambda: at.ready and at.path),
            "copy": Command("&Copy", self._copy, (Keys.Copy,)),
            "paste": Command("&Paste", self._paste, (Keys.Paste,), lambda: at.ready or not at.editing),
            "paste_values": Command(
                "Paste Values onto the &Leaves", self._paste_values, ("Ctrl+Shift+V",), lambda: at.ready
            ),
        }

    def _copy(self, cut: bool = False) -> None:
        from treeviz.formats import bracket

        at = self._selection
        tree, path = at.tree, at.path if at.editing else ()
        turn = edits.turn_at(tree, path) if path else MAX

        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._edges = {text: edits.branches(tree.at(path[:-1]))[path[-1]]} if path else {}
            self._turns = {text: player_at(tree, path, players)} if (players := payoffs_in(tree)) else {}
            if cut and at.tree is tree:
                at.apply("Cut", lambda tree: edits.remove(tree, path))

        at.controller.write("Copying", lambda: bracket.write(tree.at(path), turn), copied)

    def _paste(self) -> None:
        at, text = self._selection, QGuiApplication.clipboard().text()
        if not at.editing:
            return self._files.open_data(QGuiApplication.clipboard().mimeData())
        path, node, edge = at.path, at.node, self._edges.get(text, edits.Branch(at.node))
        last = (*path, len(node.children))

        def paste(tree: Node) -> Node:
            turn = edits.turn_at(tree, path)
            players = payoffs_in(tree)
            pasted = _read(text, OPPONENT.get(node.kind, turn), tree)
            if pasted.height == 1 and not any(mark in text for mark in ("[{:<" if players else "[({:<")):
                return _onto_leaves(tree, path, pasted)
            if players:
                due = (edits.player_below if node.children else player_at)(tree, path, players)
                # A text from elsewhere that says who starts is taken at its word.
                was = self._turns.get(text, due if first_mover(pasted) else 0)
                pasted = with_turn_passed(pasted, due - was, players)
            if node.children:
                tree = edits.insert(tree, last, edits.Branch(pasted, edge.move))
                keeps_odds = node.kind is CHANCE and edge.odds is not None and edge.odds < 1
                return edits.set_probability(tree, last, edge.odds or 0) if keeps_odds else tree
            return edits.replace(tree, path, pasted)

        return at.apply("Paste", paste)

    def _paste_values(self) -> None:
        path, text = self._selection.path, QGuiApplication.clipboard().text()
        self._selection.apply("Paste Values", lambda tree: _onto_leaves(tree, path, _read(text, MAX, tree)))


def _read(text: str, turn: Kind, into: Node) -> Node:
    players = payoffs_in(into)
    if players and re.fullmatch(r"[-−+.,/\d\s]++", text):  # as from a spreadsheet, a leaf to a row
        text = "\n".join(f"({row})" if row.strip() else "" for row in text.splitlines())
    source = formats.read_text(text, None if players else turn, None, players).source
    if not isinstance(source, Node):
        raise TreevizError("a game cannot be pasted into a tree")
    check_fit(source.at(bulk.leaf_path(source, 0)).value, into)
    return source


def _onto_leaves(tree: Node, path: Path, row: Node) -> Node:
    """Put the row's values on all the leaves below an inner node, or on the leaves from a leaf onwards."""
    if row.height > 1:
        raise TreevizError("the clipboard holds a tree, not a row of values")
    values, node = [child.value for child in row.children or (row,)], tree.at(path)
    if node.children and len(values) != node.leaves:
        raise TreevizError(
            f"the clipboard holds {count(len(values), 'value')}, but there are {node.leaves:,} leaves here; "
            "select a leaf to paste from there on"
        )
    return bulk.with_values(tree, values, bulk.leaves_before(tree, path))
