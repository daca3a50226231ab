"""Starts Qt, and shows the first window."""

import signal
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from treeviz.document import Document
from treeviz.examples import examples
from treeviz.gui.files import save_path
from treeviz.gui.window import MainWindow, opening_workspace
from treeviz.tree.errors import UntrustedGame
from treeviz.workspace import Searched, Workspace


def main(document: Document | None, path: Path | None, options: Mapping[str, object]) -> int:
    given = document is not None
    title = path.name if path else "Untitled"
    if document is None:
        example = examples()[0]
        document, title = example.document.with_options(options), example.title
    try:
        workspace, untrusted = Workspace(Searched.of(document), title, save_path(path)), False
    except UntrustedGame:
        workspace, untrusted = opening_workspace(), True

    application = QApplication(sys.argv[:1])
    application.setApplicationName("treeviz")
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "treeviz", "treeviz")
    window = MainWindow(workspace, settings)
    if path:
        window.files.recent.remember(path)
    sys.excepthook = lambda _type, error, _traceback: _report(error, window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the event loop
    window.show()
    if untrusted:  # the window asks
        window.controller.open(lambda: document, title, save_path(path))
    QTimer.singleShot(0, window, lambda: window.offer_drafts(keep_this=given))
    return application.exec()


def _report(error: BaseException, first: MainWindow) -> None:
    active = QApplication.activeWindow()
    (active if isinstance(active, MainWindow) else first).controller.report(error)
