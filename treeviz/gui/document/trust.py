"""Asks before a document runs the Python file of its game."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from treeviz.gui.widgets.controls import ask


def ask_to_run(parent: QWidget, game: Path, document: Path | None) -> Path | None:
    """The file that the user agrees to run, if any. A missing file is looked for beside the document."""
    beside = document and document.with_name(str(game).replace("\\", "/").rpartition("/")[2])
    if beside and beside.is_file() and not (game.is_absolute() and game.is_file()):
        game = beside
    question = (
        f"This document's game is the Python program\n\n{game.absolute()}\n\n"
        "A program can do anything that you can on this computer. Run it only if you trust it."
    )
    return game if ask(parent, question, ["&Run It", "Cancel"], default=1) == 0 else None
