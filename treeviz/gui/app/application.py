"""Starts Qt, and shows the first window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from treeviz.document import Document
from treeviz.gui.app.window import MainWindow
from treeviz.gui.document.jobs import route_warnings
from treeviz.gui.document.memory import limit_collections
from treeviz.gui.document.storage import save_path
from treeviz.gui.document.window import DocumentWindow
from treeviz.open_document import Origin
from treeviz.tree.errors import InputWarning
from treeviz.workspace import Searched, Workspace


class Application(QApplication):
    """Opens a file that the system hands over, as macOS does instead of starting the program again."""

    def event(self, event: QEvent) -> bool:
        # macOS also hands over the words of the command line, which have been read already.
        if isinstance(event, QFileOpenEvent) and event.file() not in ("", *sys.orig_argv):
            for window in (self.activeWindow(), *self.topLevelWidgets()):
                if isinstance(window, MainWindow) and window.isVisible():
                    window.files.open(Path(event.file()))
                    return True
        return super().event(event)


def main(
    searched: Searched,
    title: str,
    opening: Searched | Document | None,
    origin: Origin | None,
    warned: list[InputWarning],
    at_the_end: bool,
    vary: str | None,
    files: Sequence[Path],
) -> int:
    """The window shows `searched` at first."""
    path = origin.path if origin else None
    workspace = Workspace(searched, title, save_path(path) if opening is searched else None)
    if at_the_end:
        workspace.seek(workspace.last_step)

    def opened() -> None:
        workspace.origin = origin

    def open_files() -> None:
        for number, file in enumerate(files):
            (window.another() if number else window).files.open(file)

    application = Application([*sys.argv[:1], "-style", "fusion"])
    application.setApplicationName("treeviz")
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "treeviz", "treeviz")
    route_warnings()
    window = MainWindow(workspace, settings, paint_first=True)
    if path:
        window.files.recent.remember(path)
    sys.excepthook = lambda _type, error, _traceback: _report(error, window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the event loop
    window.show()
    if isinstance(opening, Document):
        window.controller.open(lambda: opening, path.name if path else "Untitled", save_path(path), opened)
    elif opening:
        opened()
        window.controller.warn(warned)
    elif path:
        window.open_matrix(path)
    window.completed.connect(open_files)
    keep_this = opening is not None or bool(files)
    window.completed.connect(lambda: window.offer_drafts(keep_this), Qt.ConnectionType.QueuedConnection)
    if vary:
        window.completed.connect(lambda: window.varying.start(vary))
    limit_collections(application)
    return application.exec()


def _report(error: BaseException, first: MainWindow) -> None:
    active = QApplication.activeWindow()
    (active if isinstance(active, DocumentWindow) else first).controller.report(error)
