"""The main window: it puts the parts together, and does nothing itself."""

from PySide6.QtCore import QByteArray, QSettings, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter, QTabWidget

import treeviz
from treeviz.diagram.theme import THEMES
from treeviz.gui import icons, menus
from treeviz.gui.actions import Actions, Choice, Command, Keys, choice
from treeviz.gui.controller import Controller
from treeviz.gui.exporting import Exporting
from treeviz.gui.files import Files
from treeviz.gui.legend import Legend
from treeviz.gui.options import search_options
from treeviz.gui.panels.code import CodePanel
from treeviz.gui.panels.steps import StepsPanel
from treeviz.gui.panels.text import TextPanel
from treeviz.gui.playback_bar import PlaybackBar
from treeviz.gui.player import Player
from treeviz.gui.sources import Sources
from treeviz.gui.stage import Stage
from treeviz.gui.style import SYSTEM, Appearance
from treeviz.gui.widgets import button, column, holding, row
from treeviz.workspace import Change, Workspace


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, settings: QSettings):
        super().__init__()
        self.workspace = workspace
        self.settings = settings
        self._may_close = False
        self.appearance = Appearance(self, settings)
        self.player = Player(workspace, settings, self)
        self.stage = Stage(workspace, self.player, self.appearance)
        self.canvas = self.stage.canvas
        self.controller = Controller(workspace, self.canvas)
        self.files = Files(self, self.controller, settings)
        self.tabs = QTabWidget()

        self.commands = Actions(self)
        sources = Sources(self, self.controller, self.files)
        exporting = Exporting(self, self.controller, self.files, self.appearance)
        for part in (self.player, self.stage, self.controller, self.files, sources, exporting):
            self.commands.add(part.commands())
        self.commands.add(search_options(self.controller))
        self.commands.add(self._own_commands())
        self._lay_out()
        self._restore()

        workspace.subscribe(self._changed)
        self.player.changed.connect(self.commands.refresh)
        self.controller.failed.connect(self.player.pause)
        self.controller.failed.connect(self.commands.refresh)
        self._changed(Change.FILE)
        self.setWindowIcon(icons.application())
        self.canvas.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.modified and not self._may_close:
            event.ignore()
            self.files.unless_unsaved(self._close_after_all)
            return
        self.player.pause()
        self.controller.searching.cancel()
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("splitter", self.splitter.saveState())
        self.settings.setValue("tab", self.tabs.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stage.narration.set_size(max(16, min(self.height() // 34, self.width() // 60)))

    def _own_commands(self) -> dict[str, Command | Choice]:
        themes = {SYSTEM: "As the System"} | {name: name.capitalize() for name in THEMES}
        return {
            "quit": Command("&Quit", self.close, (Keys.Quit, "Ctrl+Q", Keys.Close)),
            "panel": Command(
                "Side &Panel",
                lambda: self.tabs.setHidden(not self.tabs.isHidden()),
                ("F9",),
                checked=lambda: not self.tabs.isHidden(),
            ),
            "theme": choice("&Theme", themes, lambda: self.appearance.choice, self.appearance.choose),
            "about": Command("&About treeviz", self._about),
        }

    def _lay_out(self) -> None:
        space, actions, appearance = self.workspace, self.commands, self.appearance
        menus.fill_menu_bar(self.menuBar(), actions)
        self.toolbar = menus.toolbar(actions)
        self.code = CodePanel(space, appearance)
        self.steps = StepsPanel(space, self.player, appearance)
        self.text = TextPanel(self.controller, appearance)
        for title, panel in {"Code": self.code, "Steps": self.steps, "Text": self.text}.items():
            self.tabs.addTab(panel, title)
        self.legend = Legend(space, appearance)
        camera = [button(actions[name], "small") for name in ("zoom_out", "zoom_in", "fit", "follow")]
        self.strip = holding(row(self.legend, *camera, margins=(8, 2), spacing=2), "strip")
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(holding(column(self.canvas, self.strip, spacing=0)))
        self.splitter.addWidget(self.tabs)
        self.playback = PlaybackBar(space, self.player, actions, appearance)
        parts = column(self.toolbar, self.splitter, self.stage.narration, self.playback, spacing=0)
        parts.setStretch(1, 1)
        self.setCentralWidget(holding(parts))

    def _restore(self) -> None:
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self.splitter.setSizes([7_400, 2_600])
        for key, restore in {
            "geometry": self.restoreGeometry,
            "splitter": self.splitter.restoreState,
        }.items():
            if isinstance(state := self.settings.value(key), QByteArray):
                restore(state)
        if (tab := str(self.settings.value("tab"))).isdigit():
            self.tabs.setCurrentIndex(int(tab))

    def _changed(self, change: Change) -> None:
        if Change.FILE in change:
            self.setWindowTitle(f"{self.workspace.title.replace('[*]', '')}[*] – treeviz")
            self.setWindowModified(self.workspace.modified)
        if Change.OPENED in change:
            self.canvas.setFocus()
        self.commands.refresh()

    def _close_after_all(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # Qt ignores a close from inside a close

    def _about(self) -> None:
        about = "Minimax and alpha–beta on game trees, node by node."
        QMessageBox.about(self, "About treeviz", f"treeviz {treeviz.__version__}\n{about}")
