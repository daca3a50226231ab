"""Asks what kind of quiz to set, and where to put it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QWidget

from treeviz.diagram.picture import Drawing
from treeviz.diagram.theme import THEMES
from treeviz.gui.canvas.painter import picture
from treeviz.gui.dialogs.form import Form
from treeviz.gui.dialogs.paths import PathField
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.widgets.controls import column, first_player_box, label, row, sentence, spin
from treeviz.practice.presentation import LONGEST_TITLE, PAGES, Presentation
from treeviz.practice.quiz import Quiz, first_sheet, write_quiz
from treeviz.practice.requirements import (
    DEEP,
    LARGEST_VALUE,
    MOST_LEAVES,
    MOST_LEVELS,
    MOST_PROBLEMS,
    Requirements,
)
from treeviz.search.options import CONVENTION_NAMES
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import MAX, MIN

_PREVIEW = 600, 464


class QuizDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        requirements: Requirements,
        number: int = 10,
        seed: int = -1,
        folder: str = "",
        presentation: Presentation = Presentation(),  # noqa: B008
    ):
        """It starts with these answers; without a seed, with a random one."""
        super().__init__(parent, "Quiz", "Write")
        self.number = spin("Problems", number, 1, MOST_PROBLEMS)
        self.levels = spin("Depth", requirements.depth, 1, MOST_LEVELS)
        self.prunes = spin("Leaves skipped", requirements.prunes, 0, MOST_LEAVES)
        self.prunes.setPrefix("at least ")
        self.deep = QCheckBox("Each has a dee&p cutoff")
        self.deep.setChecked(requirements.deep_cutoff)
        self.convention = QComboBox()
        self.convention.addItems(list(CONVENTION_NAMES.values()))
        self.convention.setCurrentText(CONVENTION_NAMES[requirements.convention])
        self.root = first_player_box()
        self.root.setCurrentIndex(requirements.root is MIN)
        self.seed = spin("Seed", seed if seed >= 0 else randrange(1_000_000), 0, 10**9)
        self.same_shape = QCheckBox("All have one s&hape, for scanning")
        self.same_shape.setChecked(requirements.same_shape)
        self.title = QLineEdit(presentation.title, maxLength=LONGEST_TITLE)
        self.paper = QComboBox()
        self.paper.addItems([next(iter(pages)) for pages in PAGES.values()])
        self.paper.setCurrentIndex(list(PAGES).index(presentation.paper))
        self.moodle = QCheckBox("Also write questions for &Moodle")
        self.moodle.setChecked(presentation.moodle)
        self.add("Pro&blems", self.number)
        self.add("&Depth", self.levels)
        self.branching = self.add_range("Branching", requirements.branching, 1, MOST_LEAVES)
        self.values = self.add_range("Values", requirements.values, -LARGEST_VALUE, LARGEST_VALUE)
        self.add("&Leaves skipped", self.prunes)
        self.add("", self.deep)
        self.add("", self.same_shape)
        self.add("&Convention", self.convention)
        self.add("&Root", self.root)
        self.add("&Seed", self.seed)
        self.add("&Title", self.title)
        self.add("P&aper", self.paper)
        self.add("", self.moodle)
        self.folder = PathField(self, "Folder", folder or str(Path.home() / "quiz"), self._choose)
        self._add_preview()
        self.deep.toggled.connect(self._deepen)
        for field in (self.number, self.levels, *self.branching, *self.values, self.prunes, self.seed):
            field.valueChanged.connect(self._refresh)
        for box in self.convention, self.root, self.paper:
            box.currentIndexChanged.connect(self._refresh)
        self.title.textChanged.connect(self._refresh)
        for changed in self.folder.textChanged, self.moodle.toggled:
            changed.connect(lambda: self.check(self._describe))
        self._refresh()

    def _add_preview(self) -> None:
        self.preview = label(wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAccessibleName("Preview of the first sheet")
        self.body.removeItem(self.fields)
        self.body.removeWidget(self.message)
        self.body.insertLayout(0, row(self.fields, column(self.preview, self.message), spacing=18))
        self._jobs = Jobs(self)  # a problem that is hard to find takes seconds
        self.finished.connect(lambda: self._jobs.cancel())

    def answers(self) -> tuple[Requirements, int, int, str, Presentation]:
        branching, values = ((low.value(), high.value()) for low, high in (self.branching, self.values))
        requirements = Requirements(
            self.levels.value(),
            branching,
            values,
            self.prunes.value(),
            self.deep.isChecked(),
            list(CONVENTION_NAMES)[self.convention.currentIndex()],
            (MAX, MIN)[self.root.currentIndex()],
            self.same_shape.isChecked(),
        )
        presentation = Presentation(
            self.title.text(), list(PAGES)[self.paper.currentIndex()], self.moodle.isChecked()
        )
        return requirements, self.number.value(), self.seed.value(), self.folder.text(), presentation

    def writer(self) -> Callable[[], Quiz]:
        requirements, number, seed, _, presentation = self.answers()
        return partial(write_quiz, self.folder.path(), requirements, number, seed, presentation)

    def _refresh(self) -> None:
        self.check(self._describe)
        requirements, number, seed, _, presentation = self.answers()
        self._jobs.cancel()
        self.preview.setText("Making the first problem…")
        work = partial(first_sheet, requirements, number, seed, presentation)
        self._jobs.start("Drawing", work, self._show, lambda error: self.preview.setText(sentence(error)))

    def _show(self, sheet: Drawing) -> None:
        ratio = self.devicePixelRatioF()
        scale = min(_PREVIEW[0] / sheet.page.width, _PREVIEW[1] / sheet.page.height) * ratio
        pixmap = QPixmap.fromImage(picture(sheet.marks(), sheet.page, THEMES["print"], scale))
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)

    def _describe(self) -> str:
        requirements, number, _, _, presentation = self.answers()
        requirements.check(number)
        presentation.checked()
        if self.folder.is_empty():
            raise TreevizError("name a folder")
        files = f"sheets.pdf, key.pdf{', moodle.xml' * presentation.moodle} and key.csv"
        return f"{self.folder.path()} gets the problems, {files}. One seed always gives one quiz."

    def _deepen(self, deep: bool) -> None:
        if deep:
            self.levels.setValue(max(DEEP, self.levels.value()))
        self._refresh()

    def _choose(self, start: str) -> str:
        return QFileDialog.getExistingDirectory(self, "Folder for the Quiz", start)
