"""What one window works on: a document, its search, the step on show, and the history of edits."""

from collections.abc import Callable
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from treeviz.diagram.diagram import Diagram
from treeviz.diagram.folding import Folding
from treeviz.diagram.scene import Scene
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.runtime import room_for_a_tree
from treeviz.search.frame import Frame
from treeviz.search.narration import Narration, ask, narrate
from treeviz.search.trace import Trace
from treeviz.tree import progress
from treeviz.tree.node import postorder


class Change(Flag):
    STEP = auto()
    VIEW = auto()  # what is folded or hidden
    DOCUMENT = auto()
    FILE = auto()  # its name, or whether it is saved
    OPENED = auto()  # another document, rather than an edit of this one


class Searched(NamedTuple):
    """A document with its search. Making one is the slow part of a change, and needs no workspace."""

    document: Document
    trace: Trace

    @staticmethod
    def of(document: Document) -> "Searched":
        trace = document.search()
        for place in trace.principal_variation[:-1]:  # so that the first look at a wide row is quick too
            place.progress(1)
        if trace.game and isinstance(document.source, Setup) and document.source.is_a_file:
            for node in postorder(trace.tree):  # a mistake in a user's drawing must not wait for a paint
                trace.game.picture(node.position)
                progress.report("Checking the pictures")
        return Searched(document, trace)


class Hidden(NamedTuple):
    """What is kept from a class: the values of unread `leaves`, and the verdict on possible `cutoffs`."""

    leaves: bool = False
    cutoffs: bool = False


class Revision(NamedTuple):
    """The document on the other side of the edit that is called `name`."""

    name: str
    document: Document


class Workspace:
    """`path` is the file that Save writes to. The last of `past` is the next edit to undo."""

    step: int

    def __init__(self, searched: Searched, title: str, path: Path | None = None):
        self._listeners: list[Callable[[Change], object]] = []
        self.hidden = Hidden()
        self.open(searched, title, path)

    def subscribe(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    def open(self, searched: Searched, title: str, path: Path | None = None, saved: bool = True) -> None:
        self.title = title
        self.path = path
        self.past: list[Revision] = []
        self.future: list[Revision] = []
        self._saved = searched.document if saved else None
        self._show(searched, 0, Folding(), Change.OPENED)

    def edit(self, name: str, searched: Searched, merge: bool = False) -> None:
        """With `merge`, a run of edits of one name is undone as one."""
        if not (merge and self.past and self.past[-1].name == name and not self.future):
            self.past.append(Revision(name, self.document))
        self.future.clear()
        self._revise(searched)

    def undo(self, searched: Searched) -> None:
        """`searched` is that of the last of `past`."""
        self.future.append(Revision(self.past.pop().name, self.document))
        self._revise(searched)

    def redo(self, searched: Searched) -> None:
        self.past.append(Revision(self.future.pop().name, self.document))
        self._revise(searched)

    def mark_saved(self, document: Document, path: Path, whole: bool) -> None:
        """A file that is not `whole` holds the tree without its options, and Save will not write to it."""
        if whole or self.path is None:
            self._saved, self.path, self.title = document, path if whole else None, path.name
        self._tell(Change.FILE)

    @property
    def modified(self) -> bool:
        """Trying another algorithm on an example is no work to lose."""
        if self._saved is None or self.document.source != self._saved.source:
            return True
        return self.path is not None and self.document != self._saved

    def seek(self, step: int) -> None:
        step = max(0, min(step, self.trace.steps))
        if step != self.step:
            self.step, self._answered = step, False
            if self.folding.shown is not None:
                self._draw(self.folding._replace(shown=None))
            self._tell(Change.STEP)

    @property
    def folding(self) -> Folding:
        return self.diagram.folding

    def fold(self, folding: Folding) -> None:
        if folding != self.folding:
            self._draw(folding)
            self._tell(Change.VIEW)

    def hide(self, hidden: Hidden) -> None:
        self.hidden = hidden
        self._draw(self.folding)
        self._tell(Change.VIEW)

    @property
    def asking(self) -> bool:
        """Whether the class is being asked "cut or go on?"."""
        return self.hidden.cutoffs and self.trace.options.prunes and not self._answered and self.frame.may_cut

    def answer(self) -> None:
        self._answered = True
        self._tell(Change.VIEW)

    @property
    def frame(self) -> Frame:
        return self.trace.frame(self.step)

    def scene(self) -> Scene:
        return self.diagram.scene(self.step, self.asking)

    def narration(self) -> Narration:
        return (ask if self.asking else narrate)(self.trace, self.frame)

    def _draw(self, folding: Folding) -> None:
        self.diagram = Diagram(self.trace, folding, self.hidden.leaves)

    def _revise(self, searched: Searched) -> None:
        """Who was looking at the result sees the new result."""
        last = searched.trace.steps
        step = last if self.step == self.trace.steps else min(self.step, last)
        self._show(searched, step, self.folding._replace(shown=None), Change(0))

    def _show(self, searched: Searched, step: int, folding: Folding, change: Change) -> None:
        self.document, self.trace = searched
        self.step, self._answered = step, False
        with room_for_a_tree():  # a new picture is many objects, and none of them garbage
            self._draw(folding)
            self._tell(change | Change.DOCUMENT | Change.STEP | Change.FILE)

    def _tell(self, change: Change) -> None:
        for listener in self._listeners:
            listener(change)
