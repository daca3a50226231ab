"""What the window shows: a game, its history, its solution once that is found, and the step."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from treeviz.diagram.marks import Drawing
from treeviz.gui.document.jobs import Jobs
from treeviz.matrix.game import Matrix
from treeviz.matrix.narration import Step, narrate
from treeviz.matrix.plot import can_plot, plot
from treeviz.matrix.simplex import Solution, solve


class Solved(NamedTuple):
    solution: Solution
    steps: list[Step]
    plot: Drawing | None

    @staticmethod
    def of(matrix: Matrix) -> "Solved":
        solution = solve(matrix)
        return Solved(solution, narrate(solution), plot(solution) if can_plot(matrix) else None)


class Session(QObject):
    """An edit shows at once, and its solution follows from the background."""

    changed = Signal()
    stepped = Signal()
    opened = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, matrix: Matrix, title: str):
        super().__init__(parent)
        self.solving = Jobs(self)
        self.matrix = matrix
        self._saved: Matrix | None = matrix
        self.title = title
        self.path: Path | None = None  # where Save writes
        self.solved: Solved | None = Solved.of(matrix)
        self.past: list[Matrix] = []
        self.future: list[Matrix] = []
        self.index = 0

    @property
    def modified(self) -> bool:
        return self.matrix != self._saved

    @property
    def steps(self) -> list[Step]:
        return self.solved.steps if self.solved else []

    @property
    def step(self) -> Step | None:
        return self.steps[self.index] if self.solved else None

    def go(self, index: int) -> None:
        self.index = max(0, min(index, len(self.steps) - 1))
        self.stepped.emit()

    def open(self, matrix: Matrix, title: str, path: Path | None = None, saved: bool = True) -> None:
        self._saved, self.title, self.path = matrix if saved else None, title, path
        self.past, self.future, self.index = [], [], 0
        self._show(matrix)
        self.opened.emit()

    def mark_saved(self, path: Path) -> None:
        self._saved, self.title, self.path = self.matrix, path.name, path
        self.changed.emit()

    def edit(self, matrix: Matrix) -> None:
        if matrix != self.matrix:
            self.past.append(self.matrix)
            self.future.clear()
            self._show(matrix)

    def undo(self) -> None:
        self.future.append(self.matrix)
        self._show(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.matrix)
        self._show(self.future.pop())

    def _show(self, matrix: Matrix) -> None:
        self.matrix, self.solved = matrix, None
        self.changed.emit()
        self.solving.cancel()
        self.solving.start("Solving", lambda: Solved.of(matrix), self._take, self.failed.emit)

    def _take(self, solved: Solved) -> None:
        self.solved = solved
        self.index = min(self.index, len(solved.steps) - 1)
        self.changed.emit()
