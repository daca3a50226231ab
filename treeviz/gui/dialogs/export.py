"""Asks what to export, and shows how it will look."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QSlider, QWidget

from treeviz import render
from treeviz.diagram.picture import Picture, marks_of
from treeviz.diagram.slides import make_slides
from treeviz.diagram.theme import THEMES
from treeviz.gui.canvas.painter import picture
from treeviz.gui.dialogs.form import Form
from treeviz.gui.widgets.controls import column, label, row, spin
from treeviz.render import numbered
from treeviz.tree.values import count
from treeviz.workspace import Workspace

_PREVIEW = 620, 380
_THIS, _END, _BLANK, _EVERY, _KEY = range(5)
_FRAMES = {
    ".pdf": "a page each",
    ".tex": "as the overlays of a Beamer slide",
    ".pptx": "a slide each",
    ".gif": "in an endless loop",
    ".html": "in one page that needs no network",
}


class ExportDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace):
        super().__init__(parent, "Export", "Export…")
        self._trace, self._folding, self._step = workspace.trace, workspace.folding, workspace.step
        self._steps: Sequence[int] | None = None
        self.format, self.content, self.theme = QComboBox(), QComboBox(), QComboBox()
        for suffix, renderer in render.RENDERERS.items():
            if self.format.findText(renderer.title) < 0:
                self.format.addItem(renderer.title, suffix)
        self.content.addItems([f"This step ({self._step:,})", "The end", "Blank, for an exam"])
        self.content.addItems(["Every step", "Key steps only"])
        for name in THEMES:
            self.theme.addItem(name.capitalize(), name)
        last = self._trace.steps
        self.first, self.last = spin("From step", 0, 0, last), spin("To step", last, 0, last)
        self.transparent = QCheckBox("Transparent &background")
        self.add("&Format", self.format)
        self.add("&Show", self.content)
        self.add("F&rom step", self.first)
        self.add("T&o step", self.last)
        self.add("&Theme", self.theme)
        self.fields.addRow("", self.transparent)

        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAccessibleName("Preview")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Frame in the preview")
        self.body.removeItem(self.fields)
        self.body.removeWidget(self.message)
        choices = column(self.fields, self.message, None, spacing=12)
        shown = column(self.preview, row(label("Frame", "muted"), self.slider))
        self.body.insertLayout(0, row(choices, shown, spacing=18))

        self.format.currentIndexChanged.connect(self._enable_for_format)
        for box in self.content, self.theme:
            box.currentIndexChanged.connect(self._refresh)
        for number in self.first, self.last:
            number.valueChanged.connect(self._refresh)
        self.slider.valueChanged.connect(self._show)
        self._enable_for_format()

    def titles(self) -> dict[str, str]:
        return {self.format.currentData(): self.format.currentText()}

    def options(self) -> render.ExportOptions:
        content = self.content.currentIndex()
        transparent = self.transparent.isEnabled() and self.transparent.isChecked()
        options = render.ExportOptions(theme=self.theme.currentData(), transparent=transparent)
        if content in (_EVERY, _KEY):
            first, last = self.first.value(), self.last.value()
            return options._replace(first_step=first, last_step=last, key_steps=content == _KEY)
        step = {_THIS: self._step, _END: self._trace.steps}.get(content)
        return options._replace(step=step, blank=content == _BLANK)

    def replaced(self, path: Path) -> list[Path]:
        """The numbered files that are already there. The file dialog looks only for `path` itself."""
        if not self._steps or path.suffix.lower() in _FRAMES:
            return []
        return [file for file in numbered.names(path, self._steps) if file.exists()]

    def writer(self) -> Callable[[Path], list[Path]]:
        return partial(render.export, self._trace, options=self.options(), folding=self._folding)

    def _enable_for_format(self) -> None:
        renderer = render.RENDERERS[self.format.currentData()]
        able = [bool(renderer.still)] * 3 + [bool(renderer.frames)] * 2
        for index, enabled in enumerate(able):
            self.content.model().item(index).setEnabled(enabled)  # type: ignore[attr-defined]
        self.transparent.setEnabled(bool(renderer.still))
        if not able[self.content.currentIndex()]:
            self.content.setCurrentIndex(able.index(True))
        self._refresh()

    def _refresh(self) -> None:
        for number in self.first, self.last:
            number.setEnabled(self.content.currentIndex() in (_EVERY, _KEY))
        self._steps = None
        self.check(self._describe)
        self.slider.setEnabled(self._steps is not None)
        self.slider.setMaximum(len(self._steps or [0]) - 1)
        self._show()

    def _describe(self) -> str:
        suffix = self.format.currentData()
        self._steps = self.options().steps(self._trace, suffix)
        whole = self._folding.is_whole(self._trace)
        if self._steps is None:
            return "" if whole else "The tree is folded as it is in the window."
        form = _FRAMES.get(suffix, f"a file each: NAME-{self._steps[0]:03}{suffix} and so on")
        folded = "" if whole else " The tree is open along the search, and folded elsewhere."
        return f"{count(len(self._steps), 'frame')}, {form}.{folded}"

    def _show(self) -> None:
        shown: Picture
        if not self.ok.isEnabled():
            return self.preview.clear()
        if self._steps is None:
            shown = self.options().picture(self._trace, self._folding)
        else:
            (shown,) = make_slides(self._trace, [self._steps[self.slider.value()]], self._folding)
        page, ratio = shown.page, self.devicePixelRatioF()
        scale = min(_PREVIEW[0] / page.width, _PREVIEW[1] / page.height) * ratio
        pixmap = QPixmap.fromImage(picture(marks_of(shown), page, THEMES[self.theme.currentData()], scale))
        pixmap.setDevicePixelRatio(ratio)
        return self.preview.setPixmap(pixmap)
