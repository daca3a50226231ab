"""Makes the README's picture from the real window: `uv run python docs/screenshot.py`."""

import os
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from treeviz.examples import examples
from treeviz.gui.app.window import MainWindow
from treeviz.workspace import Searched, Workspace

application = QApplication([])
example = examples()[0]
workspace = Workspace(Searched.of(example.document), example.title)
workspace.seek(workspace.trace.previous_cutoff(workspace.trace.steps) or 0)
with tempfile.TemporaryDirectory() as folder:
    window = MainWindow(workspace, QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
    window.resize(1280, 720)
    window.show()
    application.processEvents()
    window.grab().save(str(Path(__file__).with_name("window.png")))
