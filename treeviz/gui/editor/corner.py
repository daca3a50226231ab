"""The buttons in a corner of the canvas while editing: at the bottom, since messages appear at the top."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from treeviz.gui.editor.selection import Selection
from treeviz.gui.widgets.controls import push, row
from treeviz.tree.build import with_first_player
from treeviz.tree.node import OPPONENT, Kind, first_player


class Corner(QWidget):
    def __init__(self, selection: Selection, show_text: Callable[[], object]):
        super().__init__(selection.canvas)
        self._selection = selection
        self._swap = push("", self._swap_players)
        self._swap.setToolTip("Swap MAX and MIN throughout the tree")
        text = push("Type It as Text", show_text)
        text.setToolTip("The Text tab takes a whole tree at once, such as [[3, 5], [2, 9]]")
        self.setLayout(row(self._swap, text, margins=(8, 8)))
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()
        selection.changed.connect(self._refresh)
        selection.canvas.moved.connect(self._place)

    def _other_player(self) -> Kind:
        return OPPONENT[first_player(self._selection.tree)]

    def _swap_players(self) -> None:
        player = self._other_player()
        self._selection.controller.finish_typing()
        self._selection.apply("Swap MAX and MIN", lambda tree: with_first_player(tree, player))

    def _refresh(self) -> None:
        at = self._selection
        if at.editing:
            self._swap.setText(f"Make {self._other_player().upper()} Start")
            self._swap.setHidden(bool(at.players) or not at.tree.children)
        self.setVisible(at.editing)
        self._place()

    def _place(self) -> None:
        if not self.isHidden():
            self.adjustSize()
            canvas = self._selection.canvas
            self.move(canvas.width() - self.width(), canvas.height() - self.height())
