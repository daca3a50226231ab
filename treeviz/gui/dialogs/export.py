"""Asks what to export, and shows how it will look."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from treeviz import render
from treeviz.diagram.diagram import Diagram
from treeviz.diagram.theme import THEMES
from treeviz.gui.canvas.painter import picture
from treeviz.gui.dialogs.form import Form
from treeviz.workspace import Workspace

_PREVIEW = 520, 290


class ExportDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace):
        super().__init__(parent, "Export", "Export…")
        self._trace, self._folding = workspace.trace, workspace.folding
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAccessibleName("Preview")
        self.body.insertWidget(0, self.preview)
        self.format, self.step, self.theme = QComboBox(), QComboBox(), QComboBox()
        for suffix, renderer in render.RENDERERS.items():
            if self.format.findText(renderer.title) < 0:
                self.format.addItem(renderer.title, suffix)
        self.step.addItem(f"This step ({workspace.step:,})", workspace.step)
        self.step.addItem("The end", workspace.trace.steps)
        for name in THEMES:
            self.theme.addItem(name.capitalize(), name)
        for text, field in (("&Format", self.format), ("&Step", self.step), ("&Theme", self.theme)):
            self.add(text, field)
            field.currentIndexChanged.connect(lambda: self.check(self._describe))
        self.check(self._describe)

    def titles(self) -> dict[str, str]:
        return {self.format.currentData(): self.format.currentText()}

    def writer(self) -> Callable[[Path], object]:
        step, theme = self.step.currentData(), self.theme.currentData()
        return partial(render.export, self._trace, wishes=render.Wishes(step, theme), folding=self._folding)

    def _describe(self) -> str:
        scene = Diagram(self._trace, self._folding).scene(self.step.currentData())
        page, ratio = scene.page, self.devicePixelRatioF()
        scale = min(_PREVIEW[0] / page.width, _PREVIEW[1] / page.height) * ratio
        pixmap = QPixmap.fromImage(picture(scene.marks(), page, THEMES[self.theme.currentData()], scale))
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)
        return "" if scene.whole else "The tree is folded as it is in the window."
