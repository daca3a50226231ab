"""The side panel, with all its tabs."""

from PySide6.QtWidgets import QTabWidget, QWidget

from treeviz.gui.actions import Command
from treeviz.gui.controller import Controller
from treeviz.gui.panels.code import CodePanel
from treeviz.gui.panels.compare import ComparePanel
from treeviz.gui.panels.depth import DepthPanel
from treeviz.gui.panels.steps import StepsPanel
from treeviz.gui.panels.text import TextPanel
from treeviz.gui.player import Player
from treeviz.gui.style import Appearance


class Tabs(QTabWidget):
    def __init__(self, controller: Controller, player: Player, appearance: Appearance):
        super().__init__()
        self.code = CodePanel(controller.workspace, appearance)
        self.steps = StepsPanel(controller.workspace, player, appearance)
        self.text = TextPanel(controller, appearance)
        self.compare = ComparePanel(controller, player, appearance)
        self.by_depth = DepthPanel(controller, appearance)
        panels: list[QWidget] = [self.code, self.steps, self.text, self.compare, self.by_depth]
        for title, panel in zip(("Code", "Steps", "Text", "Compare", "Depth"), panels, strict=True):
            self.addTab(panel, title)
        controller.unfinished_text = self.text.unfinished

    def commands(self) -> dict[str, Command]:
        return {
            "panel": Command(
                "Side &Panel",
                lambda: self.setHidden(not self.isHidden()),
                ("F9",),
                checked=lambda: not self.isHidden(),
            ),
            "compare": Command("Co&mpare the Orders", lambda: self._bring_up(self.compare)),
            "depth": Command("Dept&h and Weights", lambda: self._bring_up(self.by_depth)),
        }

    def show_text(self, text: str) -> None:
        self._bring_up(self.text)
        self.text.editor.setPlainText(text)

    def _bring_up(self, panel: QWidget) -> None:
        self.show()
        self.setCurrentWidget(panel)
