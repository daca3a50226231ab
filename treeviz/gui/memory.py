"""Gives a large tree's memory back without a pause in the window."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

from treeviz.gui.jobs import Jobs
from treeviz.search.release import release
from treeviz.search.visit import Visit
from treeviz.tree.node import Node
from treeviz.workspace import Change, Workspace

_LARGE = 20_000  # nodes
_DELAY = 200  # milliseconds, by which the window has let go of the old tree
_FEW_OBJECTS = 500_000


class Housekeeper(QObject):
    """Holds on to each tree for longer than anyone else, so that it is the one to free it."""

    def __init__(self, parent: QObject, workspace: Workspace):
        super().__init__(parent)
        self._workspace = workspace
        self._jobs = Jobs(self, moment=0)
        self._hold()
        workspace.subscribe(lambda change: self._changed(change) if Change.DOCUMENT in change else None)

    def _hold(self) -> None:
        space = self._workspace
        self._held = space.trace, space.document, space.past, space.future

    def _changed(self, change: Change) -> None:
        trace, document, past, future = self._held
        self._hold()
        lost = [document, *(each.document for each in past + future)] if Change.OPENED in change else []
        trees = [trace.tree, *(each.source for each in lost if isinstance(each.source, Node))]
        if max(tree.size for tree in trees) > _LARGE:
            parts: list[Node | Visit] = [*trees, trace.visit]
            QTimer.singleShot(
                _DELAY, self, lambda: self._jobs.start("", lambda: release(parts), _collect, _collect)
            )


def _collect(_: object) -> None:
    """Jobs hide large results from the cycle collector. Once those are gone, it can afford a look."""
    if sys.getallocatedblocks() < _FEW_OBJECTS:
        gc.unfreeze()
        gc.collect()
