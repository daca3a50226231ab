"""The one way in which the window changes its document: search in the background, then show or refuse."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from treeviz import api
from treeviz.document import Document
from treeviz.gui.document.banner import Banner, ProgressBanner
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.document.trust import ask_to_run
from treeviz.gui.widgets.actions import Command, Keys
from treeviz.gui.widgets.controls import sentence
from treeviz.tree.errors import TreevizError, UntrustedGame
from treeviz.tree.values import shorten
from treeviz.workspace import Revision, Searched, Workspace

T = TypeVar("T")
Failed = Callable[[BaseException], object]

_OPEN = "Open"


class Controller(QObject):
    """Edits are made in turn, and so are files. Any newer request replaces an opening that is under way."""

    failed = Signal()

    def __init__(self, workspace: Workspace, stage: QWidget):
        super().__init__(stage)
        self.workspace = workspace
        self.pending: Document | None = None  # an edit that is still being searched
        self.unfinished_text: Callable[[], str] = str
        self._stage = stage
        self.searching = Jobs(self)
        self.writing = Jobs(self)
        self.banner = Banner(stage)
        self.progress = ProgressBanner(stage, [self.searching, self.writing])
        for lane in (self.searching, self.writing):
            lane.warned.connect(lambda message: self.banner.say(sentence(message), "warning"))
        self.searching.changed.connect(self._forget_pending)

    @property
    def opening(self) -> bool:
        return self.searching.current is not None and self.searching.current.key == _OPEN

    def commands(self) -> dict[str, Command]:
        space = self.workspace

        def title(verb: str, revisions: list[Revision]) -> str:
            return f"{verb} {revisions[-1].name}" if revisions else verb

        return {
            "cancel": Command("Cancel", self.progress.cancel, ("Esc",), self.progress.isVisible),
            "undo": Command(lambda: title("&Undo", space.past), self.undo, (Keys.Undo,), lambda: space.past),
            "redo": Command(
                lambda: title("&Redo", space.future), self.redo, (Keys.Redo, "Ctrl+Y"), lambda: space.future
            ),
        }

    def open(
        self,
        make: Callable[[], Document],
        title: str,
        path: Path | None = None,
        then: Callable[[], object] = lambda: None,
        saved: bool = True,
    ) -> None:
        def show(searched: Searched) -> None:
            self.banner.hide()
            self.workspace.open(searched, title, path, saved)
            then()

        def failed(error: BaseException) -> None:
            if not isinstance(error, UntrustedGame):
                self.report(error)
            elif game := ask_to_run(self._stage, Path(error.path), path):
                self.open(lambda: api.read(make(), game=game), title, path, then, saved)

        self._search(_OPEN, lambda: Searched.of(make()), show, failed)

    def edit(
        self,
        name: str,
        change: Callable[[Document], Document],
        then: Callable[[], object] = lambda: None,
        failed: Failed | None = None,
        merge: bool = False,
        replaces: bool = False,
    ) -> None:
        """`name` completes "Undo …". `change` runs in the background, and must not touch a widget.

        It waits for earlier edits, but `replaces` those of its own name.
        """
        space = self.workspace

        def work() -> Searched | None:
            document = change(space.document)
            if document == space.document:
                return None
            self.pending = document
            return Searched.of(document)

        def show(searched: Searched | None) -> None:
            self.banner.withdraw()
            if searched:
                space.edit(name, searched, merge)
            then()

        self._search(name if replaces else "", work, show, failed)

    def set_options(self, name: str, **changes: object) -> None:
        self.edit(name, lambda document: document.with_options(changes), replaces=True)

    def prepare(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Work on the document that does not change it, after the edits under way."""
        self.finish_typing()
        self._search("Prepare", work, then)

    def finish_typing(self) -> None:
        """Take a value that is still in its field."""
        self._stage.setFocus()

    def undo(self) -> None:
        self._travel(self.workspace.past, self.workspace.undo)

    def redo(self) -> None:
        self._travel(self.workspace.future, self.workspace.redo)

    def write(self, stage: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.writing.start(stage, work, then, self.report)

    def report(self, error: BaseException) -> None:
        self.failed.emit()
        if isinstance(error, TreevizError):
            return self.banner.say(sentence(error), "error")
        if isinstance(error, MemoryError):
            return self.banner.say("That is past the limit of this computer's memory.", "error")
        details = "".join(traceback.format_exception(error))
        if sys.stderr:
            sys.stderr.write(details)
        cause = shorten(f"{type(error).__name__}: {error}", 200)
        copy = ("Copy details", lambda: QGuiApplication.clipboard().setText(details))
        return self.banner.say(f"treeviz has a fault ({cause}). Your tree is as it was.", "error", copy)

    def _forget_pending(self) -> None:
        if not self.searching.current:
            self.pending = None

    def _travel(self, revisions: list[Revision], go: Callable[[Searched], None]) -> None:
        def work() -> Searched | None:
            return Searched.of(revisions[-1].document) if revisions else None

        self._search("", work, lambda searched: go(searched) if searched else None)

    def _search(
        self, key: str, work: Callable[[], T], then: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        self.searching.cancel(lambda job: _OPEN in (key, job.key) or bool(key and key == job.key))
        self.searching.start("Searching", work, then, failed or self.report, key)
