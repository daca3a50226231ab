"""The window. No other package imports Qt."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from treeviz import runtime
from treeviz.document import Document
from treeviz.examples import first_example
from treeviz.gui.app import system
from treeviz.open_document import Origin
from treeviz.tree.errors import InputWarning
from treeviz.workspace import Searched


def run(
    opening: Searched | Document | None,
    origin: Origin | None,
    options: Mapping[str, object],
    warned: list[InputWarning],
    at_the_end: bool = False,
    vary: str | None = None,
    files: Sequence[Path] = (),
) -> int:
    """Show `opening`, which came from `origin`, or else an example searched with `options`.

    A document comes unsearched if its game may not run yet. An `origin` alone is a matrix game's.
    With `at_the_end`, the search is shown at its last step. The leaves named `vary` get a number line.
    `files` are opened once the window shows, each in a window of its own.
    """
    runtime.prepare_for_a_window()
    searched, title = (
        (opening, origin.path.name if origin else "Untitled")
        if isinstance(opening, Searched)
        else first_example(options)
    )
    with runtime.keeping_the_import_function():
        system.check()  # first, because Qt aborts where it cannot start
        import_module("PySide6.QtCore")
    from treeviz.gui.app.application import main

    return main(searched, title, opening, origin, warned, at_the_end, vary, files)
