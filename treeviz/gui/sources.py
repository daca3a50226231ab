"""Where new trees come from: the examples, the games, and chance."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from treeviz.document import Document
from treeviz.examples import Example, examples
from treeviz.games.game import Setup
from treeviz.gui.actions import Command
from treeviz.gui.controller import Controller
from treeviz.gui.files import Files


class Sources:
    def __init__(self, window: QWidget, controller: Controller, files: Files):
        self._window = window
        self._controller = controller
        self._files = files
        self._last_random: list[int] = []
        self._examples = QMenu("&Examples", window)
        self._examples.aboutToShow.connect(self._list_examples)

    def commands(self) -> dict[str, Command | QMenu]:
        return {
            "examples": self._examples,
            "tictactoe": Command("&Tic-tac-toe…", self._tictactoe, ("Ctrl+T",), short="Tic-tac-toe…"),
            "random": Command("Ran&dom Tree…", self._random, ("Ctrl+R",), short="Random…"),
        }

    def _list_examples(self) -> None:
        if self._examples.isEmpty():
            for example in examples():
                # What follows a tab is set in the column of the shortcuts.
                self._examples.addAction(f"{example.title}\t{example.lesson}", partial(self._open, example))

    def _open(self, example: Example) -> None:
        convention = self._controller.workspace.document.options.convention  # the course's own
        self._files.replace(lambda: example.document.with_options({"convention": convention}), example.title)

    def _tictactoe(self) -> None:
        from treeviz.gui.dialogs.tictactoe import TicTacToeDialog

        source, options = self._controller.workspace.document
        dialog = TicTacToeDialog(self._window, source if isinstance(source, Setup) else None)
        dialog.accepted.connect(
            lambda: self._files.replace(partial(Document, dialog.setup(), options), "Tic-tac-toe")
        )
        dialog.open()

    def _random(self) -> None:
        from treeviz.gui.dialogs.random_tree import RandomDialog

        options = self._controller.workspace.document.options
        dialog = RandomDialog(self._window, self._last_random)

        def generate() -> None:
            make, self._last_random = dialog.maker(), dialog.numbers()
            self._files.replace(lambda: Document(make(), options), f"Random tree {dialog.seed.value()}")

        dialog.accepted.connect(generate)
        dialog.open()
