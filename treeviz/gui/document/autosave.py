"""A copy of unsaved work, which a later start offers back if this window never closed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QWidget

from treeviz import formats
from treeviz.formats.source import holds_matrix
from treeviz.gui.document.controller import Controller
from treeviz.gui.document.draft import DELAY, Draft
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.widgets.controls import ask, sentence
from treeviz.workspace import Change


class Autosave(QObject):
    text_recovered = Signal(str)

    def __init__(self, window: QWidget, controller: Controller, settings: QSettings):
        super().__init__(window)
        self._window = window
        self._controller = controller
        self._workspace = controller.workspace
        self._draft = Draft.new(settings)
        self._warned = False
        self._written: object = None
        self.jobs = Jobs(self, moment=0)
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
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

    def offer_drafts(
        self, free_window: Callable[[], "Autosave"], recover_matrix: Callable[[Draft], object]
    ) -> None:
        """Ask about each draft whose window is gone. `free_window` is where to recover one."""
        for file in sorted(self._draft.file.parent.glob("*.treeviz")):
            draft = Draft(file)
            if not draft.claim():
                continue
            question = f"treeviz stopped before “{draft.origin()[0]}” was saved. Recover it?"
            answer = ask(self._window, question, ["&Recover", "&Discard", "&Later"])
            if answer == 0 and holds_matrix(file):
                recover_matrix(draft)
            elif answer == 0:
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
                write = partial(draft.write, partial(formats.write_file, state[0]), *state[1:])
                self.jobs.start("Autosaving", write, lambda _: None, self._warn)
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
