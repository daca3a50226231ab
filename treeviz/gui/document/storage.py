"""Opening and saving, and the question that guards unsaved work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSettings
from PySide6.QtWidgets import QMenu, QWidget

from treeviz import formats
from treeviz.document import Document
from treeviz.formats.source import holds_matrix
from treeviz.gui.document.choosers import FileChooser
from treeviz.gui.document.controller import Controller
from treeviz.gui.document.recent import RecentMenu
from treeviz.gui.widgets.actions import Command, Keys
from treeviz.gui.widgets.controls import ask
from treeviz.tree.errors import ReadError, TreevizError

_NATIVE = ".treeviz"


def save_path(opened: Path | None) -> Path | None:
    """Save never overwrites a file of another format, whose comments and layout would be lost."""
    return opened.absolute() if opened and opened.suffix.lower() == _NATIVE else None


class Files:
    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        settings: QSettings,
        open_matrix: Callable[[Path], object],
    ):
        self._window = window
        self._controller = controller
        self._workspace = controller.workspace
        self.chooser = FileChooser(window, settings, controller.workspace)
        self._open_matrix = open_matrix
        self.recent = RecentMenu(window, settings, self.open)

    def commands(self) -> dict[str, Command | QMenu]:
        return {
            "open": Command("&Open…", self._ask_to_open, (Keys.Open,), short="Open…"),
            "recent": self.recent,
            "save": Command("&Save", self.save, (Keys.Save,)),
            "save_as": Command("Save &As…", self.save_as, (Keys.SaveAs, "Ctrl+Shift+S")),
        }

    def replace(
        self, make: Callable[[], Document], title: str, then: Callable[[], object] = lambda: None
    ) -> None:
        """Open a document that has no file."""
        self.unless_unsaved(lambda: self._controller.open(make, title, then=then))

    def open(self, path: Path) -> None:
        def read() -> Document:
            try:
                return formats.read_file(path)
            except ReadError as error:
                raise TreevizError(f"{path.name}: {error}") from error

        remember = partial(self.recent.remember, path)
        if holds_matrix(path):
            remember()
            self._open_matrix(path)
        else:
            self.unless_unsaved(lambda: self._controller.open(read, path.name, save_path(path), remember))

    def open_data(self, data: QMimeData) -> None:
        """What was dropped or pasted: a file, or a tree as text."""
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.open(Path(files[0]))
        elif data.hasText():
            self.replace(partial(formats.read_text, data.text()), "Untitled")
        else:
            self._controller.report(TreevizError("that is neither a file nor text, so it holds no tree"))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self._workspace.path:
            self._write(self._workspace.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if path := self.chooser.new_file("Save As", {end: row.title for end, row in formats.WRITERS.items()}):
            self._write(path, then)

    def unless_unsaved(self, then: Callable[[], object]) -> None:
        """Go on once the work is saved, or the user has given it up."""
        self._controller.finish_typing()
        editing = self._controller.searching.current
        question = f"Save the changes to “{self._workspace.title}”?"
        if self._controller.unfinished_text():
            loose = "The Text tab holds a tree that is not finished. Give it up?"
            if ask(self._window, loose, ["&Give It Up", "&Keep Typing"], default=1):
                return
        if self._workspace.modified or (editing and not self._controller.opening):
            answer = ask(self._window, question, ["&Save", "&Don't Save", "Cancel"])
            if answer == 0:
                self.save(then)
            if answer != 1:
                return
        then()

    def before_closing(self, close: Callable[[], object], try_again: Callable[[], object]) -> None:
        """A file that is being written is finished or given up first."""
        writing = self._controller.writing
        if job := writing.current:
            answer = ask(
                self._window, f"{job.stage} is still under way.", ["&Wait for It", "&Stop It", "Cancel"]
            )
            if answer == 0:
                writing.when_idle(try_again)
            if answer != 1:
                return
            writing.cancel()
        self.unless_unsaved(close)

    def _ask_to_open(self) -> None:
        if path := self.chooser.existing_file("Open a Tree"):
            self.open(path)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        space, controller = self._workspace, self._controller
        history, as_asked = space.past, (not controller.opening and controller.pending) or space.document

        def write() -> None:
            # It has waited for the edits under way, and another document may have been opened meanwhile.
            document = space.document if space.past is history else as_asked

            def written(_: None) -> None:
                self.recent.remember(path)
                if self._controller.unfinished_text():
                    controller.banner.say(
                        "Saved the tree as it is drawn, not the unfinished text.", "warning"
                    )
                else:
                    controller.banner.say(f"Saved {path.name}.")
                if space.past is history:  # and not another document, opened meanwhile
                    space.mark_saved(document, path, save_path(path) is not None)
                    if space.document is document:
                        then()

            controller.write("Saving", lambda: formats.write_file(document, path), written)

        controller.searching.cancel(lambda _: controller.opening)
        controller.searching.when_idle(write)
