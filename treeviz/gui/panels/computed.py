"""A tab whose contents take further searches: they run in the background, and only while it is shown."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from treeviz.document import Document
from treeviz.gui.document.controller import Controller
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.widgets.controls import label, sentence, set_role
from treeviz.open_document import Change
from treeviz.tree.errors import TreevizError

T = TypeVar("T")


class ComputedPanel(QWidget, Generic[T]):
    def __init__(self, controller: Controller):
        super().__init__()
        self.controller = controller
        self.workspace = controller.workspace
        self.message = label(wrap=True)
        self.jobs = Jobs(self, wait=0.01)
        self._rows: list[T] = []
        self._of: Hashable = None
        self.workspace.subscribe(lambda change: self.revise() if Change.DOCUMENT in change else None)

    def depends_on(self, document: Document) -> Hashable:
        """While this stays the same, so do the rows."""
        return document

    def compute(self, document: Document) -> Iterator[Sequence[T]]:
        """The rows, a few at a time, so that the quick ones are shown first."""
        raise NotImplementedError

    def show_rows(self, rows: list[T], complete: bool) -> None:
        raise NotImplementedError

    def say(self, text: str, role: str = "muted") -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def refuse(self, error: BaseException) -> None:
        if isinstance(error, TreevizError):
            self.say(sentence(error), "error")
        else:
            self.controller.report(error)

    def showEvent(self, event: QShowEvent) -> None:
        self.revise()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.jobs.current:
            self.jobs.cancel()
            self._of = None

    def revise(self) -> None:
        document = self.workspace.document
        if self._of != self.depends_on(document):
            self.jobs.cancel()
            self._of, self._rows = None, []
        if not self.isVisible():
            return
        self.show_rows(self._rows, self._of is not None and not self.jobs.current)
        if self._of is None:
            self._of = self.depends_on(document)
            self.say("Searching…")
            self._compute_more(self.compute(document))

    def _compute_more(self, batches: Iterator[Sequence[T]]) -> None:
        def computed(rows: Sequence[T] | None) -> None:
            self._rows += rows or []
            self.show_rows(self._rows, rows is None)
            if rows is not None:
                self._compute_more(batches)

        self.jobs.start("Searching", lambda: next(batches, None), computed, self.refuse)
