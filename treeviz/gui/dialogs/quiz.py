"""Asks what kind of quiz to set, and where to put it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QWidget

from treeviz.gui.dialogs.form import Form
from treeviz.gui.widgets.controls import first_player_box, push, row, spin
from treeviz.practice.quiz import Quiz, write_quiz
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


class QuizDialog(Form):
    def __init__(
        self, parent: QWidget, requirements: Requirements, number: int = 10, seed: int = -1, folder: str = ""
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
        self.folder = QLineEdit(folder or str(Path.home() / "quiz"))
        self.folder.setAccessibleName("Folder")
        self.add("Pro&blems", self.number)
        self.add("&Depth", self.levels)
        self.branching = self.add_range("Branching", requirements.branching, 1, MOST_LEAVES)
        self.values = self.add_range("Values", requirements.values, -LARGEST_VALUE, LARGEST_VALUE)
        self.add("&Leaves skipped", self.prunes)
        self.add("", self.deep)
        self.add("&Convention", self.convention)
        self.add("&Root", self.root)
        self.add("&Seed", self.seed)
        self.add("Folder", row(self.folder, push("Ch&oose…", self._choose)))
        self.deep.toggled.connect(self._deepen)
        for field in (self.number, self.levels, *self.branching, *self.values, self.prunes):
            field.valueChanged.connect(self._check)
        self.folder.textChanged.connect(self._check)
        self._check()

    def answers(self) -> tuple[Requirements, int, int, str]:
        branching, values = ((low.value(), high.value()) for low, high in (self.branching, self.values))
        requirements = Requirements(
            self.levels.value(),
            branching,
            values,
            self.prunes.value(),
            self.deep.isChecked(),
            list(CONVENTION_NAMES)[self.convention.currentIndex()],
            (MAX, MIN)[self.root.currentIndex()],
        )
        return requirements, self.number.value(), self.seed.value(), self.folder.text().strip()

    def writer(self) -> Callable[[], Quiz]:
        requirements, number, seed, folder = self.answers()
        path = Path.home() / re.sub(r"^~([/\\]+|$)", "", folder)  # the user cannot see the current folder
        return partial(write_quiz, path, requirements, number, seed)

    def _check(self) -> None:
        self.check(self._describe)

    def _describe(self) -> str:
        requirements, number, _, folder = self.answers()
        requirements.check(number)
        if not folder:
            raise TreevizError("name a folder")
        return (
            "The folder gets the problems, sheets.pdf, key.pdf and key.csv. One seed always gives one quiz."
        )

    def _deepen(self, deep: bool) -> None:
        if deep:
            self.levels.setValue(max(DEEP, self.levels.value()))
        self._check()

    def _choose(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Folder for the Quiz", self.folder.text()):
            self.folder.setText(folder)
