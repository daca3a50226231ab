"""Opening, saving and exporting a game, and the question that guards unsaved work."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from treeviz.diagram.theme import THEMES
from treeviz.formats import matrices
from treeviz.gui.document.banner import Banner
from treeviz.gui.document.choosers import FileChooser
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.document.storage import save_path
from treeviz.gui.matrix.examples import EXAMPLES
from treeviz.gui.matrix.session import Session
from treeviz.gui.widgets.actions import Command, Keys
from treeviz.gui.widgets.controls import ask
from treeviz.matrix.game import Matrix
from treeviz.tree.errors import ReadError, TreevizError

_READABLE = "Matrix games (*.treeviz *.csv *.tsv *.txt *.nfg);;All files (*)"
_PICTURES = {".svg": "SVG", ".pdf": "PDF", ".png": "PNG"}


class Files:
    def __init__(self, window: QWidget, session: Session, jobs: Jobs, banner: Banner, settings: QSettings):
        self._window = window
        self._session = session
        self._jobs = jobs
        self._banner = banner
        self._chooser = FileChooser(window, settings, session)

    def commands(self) -> dict[str, Command | QMenu]:
        session, examples = self._session, QMenu("&Examples", self._window)
        for title, matrix in EXAMPLES.items():
            examples.addAction(title, partial(self._replace, matrix, title))
        return {
            "new": Command("&New", partial(self._replace, Matrix.of([[0, 0]] * 2), "Untitled"), (Keys.New,)),
            "examples": examples,
            "open": Command("&Open…", self._ask_to_open, (Keys.Open,), short="Open…"),
            "save": Command("&Save", self._save, (Keys.Save,)),
            "save_as": Command("Save &As…", self._save_as, (Keys.SaveAs, "Ctrl+Shift+S")),
            "export": Command(
                "E&xport Plot…",
                self._export,
                ("Ctrl+Shift+E",),
                lambda: session.solved and session.solved.plot,
                short="Export plot…",
            ),
        }

    def may_give_up(self) -> bool:
        """Whether the game is saved, or the user lets it go."""
        if not self._session.modified:
            return True
        question = f"Save the changes to “{self._session.title}”?"
        answer = ask(self._window, question, ["&Save", "&Don't Save", "Cancel"])
        return self._save() if answer == 0 else answer == 1

    def open(self, path: Path) -> None:
        def read() -> Matrix:
            try:
                return matrices.read_file(path)
            except ReadError as error:
                raise TreevizError(f"{path.name}: {error}") from error

        show = partial(self._replace, title=path.name, path=save_path(path))
        self._jobs.start("Reading", read, show, self._session.failed.emit)

    def _replace(self, matrix: Matrix, title: str, path: Path | None = None) -> None:
        if self.may_give_up():
            self._session.open(matrix, title, path)

    def _save(self) -> bool:
        return self._write(self._session.path) if self._session.path else self._save_as()

    def _save_as(self) -> bool:
        path = self._chooser.new_file("Save As", {end: title for end, (title, _) in matrices.WRITERS.items()})
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        try:
            matrices.write_file(self._session.matrix, path)
        except TreevizError as error:
            self._session.failed.emit(error)
            return False
        self._session.mark_saved(path)
        self._banner.say(f"Saved {path.name}.")
        return True

    def _export(self) -> None:
        from treeviz.render import pictures

        plot = self._session.solved.plot if self._session.solved else None
        if plot and (path := self._chooser.new_file("Export Plot", _PICTURES)):
            self._jobs.start(
                "Exporting",
                partial(pictures.save, plot, path, THEMES["light"]),
                lambda _: self._banner.say(f"Exported {path.name}."),
                self._session.failed.emit,
            )

    def _ask_to_open(self) -> None:
        if path := self._chooser.existing_file("Open a Matrix Game", _READABLE):
            self.open(path)
