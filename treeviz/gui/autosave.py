"""A copy of unsaved work, which a later start offers back if this window never closed."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from treeviz import formats
from treeviz.document import Document
from treeviz.files import write_atomically
from treeviz.gui.controller import Controller
from treeviz.gui.jobs import Jobs
from treeviz.gui.widgets import ask, sentence
from treeviz.tree.errors import TreevizError
from treeviz.workspace import Change

_DELAY = 800  # milliseconds


class Draft:
    """One window's files: the document, a note of its name, and a lock that dies with the process."""

    def __init__(self, file: Path):
        self.file = file
        self._note = file.with_suffix(".json")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, document: Document, title: str, path: Path | None, text: str) -> None:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TreevizError(f"cannot make {self.file.parent}: {error.strerror}") from error
        self.claim()
        write_atomically(self._note, json.dumps([title, path and str(path), text]).encode())
        formats.write_file(document, self.file)

    def origin(self) -> tuple[str, Path | None, str]:
        """The document's title, the file that it is to be saved to, and any unfinished text."""
        try:
            title, path, text = json.loads(self._note.read_bytes())
            return str(title), Path(path) if path else None, str(text)
        except (OSError, ValueError, TypeError):
            return "Untitled", None, ""

    def discard(self) -> None:
        if self._lock.isLocked():
            for file in (self.file, self._note):
                file.unlink(missing_ok=True)
            self.release()


class Autosave(QObject):
    text_recovered = Signal(str)

    def __init__(self, window: QWidget, controller: Controller, folder: Path):
        super().__init__(window)
        self._window = window
        self._controller = controller
        self._workspace = controller.workspace
        self._folder = folder
        self._draft = Draft(folder / f"{os.urandom(8).hex()}.treeviz")
        self._warned = False
        self._written: object = None
        self.jobs = Jobs(self, moment=0)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._save)
        self._workspace.subscribe(lambda change: self.save_soon() if Change.FILE in change else None)
        controller.searching.changed.connect(lambda: self.save_soon() if controller.pending else None)

    def stop(self) -> None:
        """The window is closing, and its work is saved or given up."""
        self._timer.stop()
        job = self.jobs.current
        self.jobs.cancel()
        if job:
            job.join(1)  # or it could leave its file behind
        self._draft.discard()

    def offer_drafts(self, free_window: Callable[[], "Autosave"]) -> None:
        """Ask about each draft whose window is gone. `free_window` is where to recover one."""
        for file in sorted(self._folder.glob("*.treeviz")):
            draft = Draft(file)
            if not draft.claim():
                continue
            question = f"treeviz stopped before “{draft.origin()[0]}” was saved. Recover it?"
            answer = ask(self._window, question, ["&Recover", "&Discard", "&Later"])
            if answer == 0:
                free_window().recover(draft)
            elif answer == 1:
                draft.discard()
            else:
                draft.release()

    def recover(self, draft: Draft) -> None:
        title, path, text = draft.origin()

        def adopt() -> None:
            self._draft.discard()
            self._draft, self._written = draft, None
            if text:
                self.text_recovered.emit(text)

        self._controller.open(lambda: formats.read_file(draft.file), title, path, adopt, saved=False)

    def save_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        space, draft = self._workspace, self._draft
        pending, text = self._controller.pending, self._controller.unfinished_text()
        state = pending or space.document, space.title, space.path, text
        if self.jobs.current:
            self._timer.start()
        elif space.modified or text or (pending and pending.source != space.document.source):
            if state != self._written:
                self._written = state
                self.jobs.start("Autosaving", lambda: draft.write(*state), lambda _: None, self._warn)
        else:
            self._written = None
            draft.discard()

    def _warn(self, error: BaseException) -> None:
        self._written = None
        if not self._warned:
            self._warned = True
            self._controller.banner.say(
                f"Autosave failed, so save your work yourself. {sentence(error)}", "warning"
            )
