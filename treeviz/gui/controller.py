"""The one way in which the window changes its document: search in the background, then show or refuse."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from treeviz.document import Document
from treeviz.gui.actions import Command, Keys
from treeviz.gui.banner import Banner, ProgressBanner
from treeviz.gui.jobs import Jobs
from treeviz.gui.widgets import sentence
from treeviz.tree.errors import TreevizError
from treeviz.tree.values import shorten
from treeviz.workspace import Revision, Searched, Workspace

T = TypeVar("T")
Failed = Callable[[BaseException], object]


class Controller(QObject):
    """A newer search replaces an older one; files are written in turn, and never dropped."""

    failed = Signal()

    def __init__(self, workspace: Workspace, stage: QWidget):
        super().__init__(stage)
        self.workspace = workspace
        self.searching = Jobs(self)
        self.writing = Jobs(self)
        self.banner = Banner(stage)
        self.progress = ProgressBanner(stage, [self.searching, self.writing])
        for lane in (self.searching, self.writing):
            lane.warned.connect(lambda message: self.banner.say(sentence(message), "warning"))

    def commands(self) -> dict[str, Command]:
        space = self.workspace

        def title(verb: str, revisions: list[Revision]) -> str:
            return f"{verb} {revisions[-1].name}" if revisions else verb

        return {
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
        failed: Failed | None = None,
        saved: bool = True,
    ) -> None:
        def show(searched: Searched) -> None:
            self.banner.hide()
            self.workspace.open(searched, title, path, saved)
            then()

        self._search(make, show, failed)

    def edit(
        self,
        name: str,
        change: Callable[[Document], Document],
        then: Callable[[], object] = lambda: None,
        failed: Failed | None = None,
        merge: bool = False,
    ) -> None:
        """`name` completes "Undo …". `change` runs in the background, and must not touch a widget."""
        document = self.workspace.document

        def show(searched: Searched) -> None:
            if searched.document != document:
                self.workspace.edit(name, searched, merge)
            then()

        self._search(lambda: change(document), show, failed)

    def set_options(self, name: str, **changes: object) -> None:
        self.edit(name, lambda document: document.with_options(changes))

    def undo(self) -> None:
        document = self.workspace.past[-1].document
        self._search(lambda: document, self.workspace.undo)

    def redo(self) -> None:
        document = self.workspace.future[-1].document
        self._search(lambda: document, self.workspace.redo)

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

    def _search(
        self, make: Callable[[], Document], then: Callable[[Searched], object], failed: Failed | None = None
    ) -> None:
        self.searching.cancel()
        self.searching.start("Searching", lambda: Searched.of(make()), then, failed or self.report)
