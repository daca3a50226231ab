"""The commands that change the table, and the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog

from treeviz.formats import matrices
from treeviz.formats.matrices import grid, sheet
from treeviz.formats.matrices.cells import payoff
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.matrix import edits
from treeviz.gui.matrix.panes import Payoffs
from treeviz.gui.matrix.session import Session
from treeviz.gui.widgets.actions import Command, Keys
from treeviz.matrix.game import Matrix
from treeviz.tree.errors import TreevizError
from treeviz.tree.values import exact


class Editing:
    def __init__(self, session: Session, view: Payoffs, jobs: Jobs):
        self._session = session
        self._view = view
        self._jobs = jobs
        view.cells.typed.connect(lambda row, column, text: self._type([(row, column)], text))
        view.verticalHeader().sectionDoubleClicked.connect(partial(self._rename, "row"))
        view.horizontalHeader().sectionDoubleClicked.connect(partial(self._rename, "column"))

    def commands(self) -> dict[str, Command]:
        session = self._session
        commands = {
            "undo": Command("&Undo", session.undo, (Keys.Undo,), lambda: session.past),
            "redo": Command("&Redo", session.redo, (Keys.Redo, "Ctrl+Y"), lambda: session.future),
            "copy": Command("&Copy", self._copy, (Keys.Copy,)),
            "paste": Command("&Paste", self._paste, (Keys.Paste,)),
            "clear": Command("Set to &Zero", self._clear, (Keys.Delete, "Backspace")),
            "solution": Command("Copy the Exact &Solution", self._copy_solution, (), lambda: session.solved),
        }
        for side, key in (("row", "R"), ("column", "K")):
            name = side.title()
            add, remove = partial(self._add, side), partial(self._remove, side)
            commands |= {
                f"add_{side}": Command(f"Add {name}", add, (f"Ctrl+{key}",), short=f"+ {name}"),
                f"remove_{side}": Command(
                    f"Remove {name}", remove, (f"Ctrl+Shift+{key}",), short=f"− {name}"
                ),
                f"rename_{side}": Command(f"Rename {name}…", partial(self._rename, side)),
            }
        return commands

    def _selected(self) -> list[edits.Cell]:
        return sorted((index.row(), index.column()) for index in self._view.selectedIndexes())

    def _chosen(self, side: str) -> list[int]:
        """The rows or the columns that the selection touches, or else the last."""
        matrix = self._session.matrix
        cells = self._selected() or [(len(matrix.rows) - 1, len(matrix.columns) - 1)]
        return sorted({cell[side == "column"] for cell in cells})

    def _change(self, change: Callable[[Matrix], Matrix], side: str = "row") -> bool:
        """`change` sees `side` as the rows."""
        session = self._session
        try:
            if side == "row":
                session.edit(change(session.matrix))
            else:
                session.edit(change(session.matrix.transposed()).transposed())
        except TreevizError as error:
            session.failed.emit(error)
            return False
        return True

    def _select(self, side: str, number: int) -> None:
        model = self._view.model()
        row, column = (min(number, model.rowCount() - 1), 0)
        if side == "column":
            row, column = 0, min(number, model.columnCount() - 1)
        self._view.setFocus()
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self._view.selectionModel().setCurrentIndex(model.index(row, column), flag)

    def _type(self, cells: list[edits.Cell], text: str) -> None:
        self._change(lambda matrix: edits.filled(matrix, dict.fromkeys(cells, payoff(text))))

    def _clear(self) -> None:
        self._type(self._selected(), "0")

    def _add(self, side: str) -> None:
        index = self._chosen(side)[-1] + 1
        if self._change(lambda matrix: edits.with_row(matrix, index), side):
            self._select(side, index)

    def _remove(self, side: str) -> None:
        indices = self._chosen(side)
        if self._change(lambda matrix: edits.without_rows(matrix, indices), side):
            self._select(side, indices[0])

    def _rename(self, side: str, index: int | None = None) -> None:
        number, matrix = self._chosen(side)[0] if index is None else index, self._session.matrix
        old = (matrix.row_names if side == "row" else matrix.column_names)[number]
        name, accepted = QInputDialog.getText(
            self._view.window(), "Rename", f"Name of {side} {number + 1}:", text=old
        )
        if accepted:
            self._change(lambda matrix: edits.with_row_name(matrix, number, name), side)

    def _covers_all(self) -> bool:
        """No selection stands for the whole game, too."""
        matrix = self._session.matrix
        return len(self._selected()) in (0, len(matrix.rows) * len(matrix.columns))

    def _copy(self) -> None:
        matrix, whole = self._session.matrix, self._covers_all()
        if not whole:
            rows, columns = self._chosen("row"), self._chosen("column")
            matrix = Matrix.of([[matrix.payoffs[i][j] for j in columns] for i in rows])
        QGuiApplication.clipboard().setText(sheet.write(matrix, "\t", names=whole))

    def _paste(self) -> None:
        text, cells, whole = QGuiApplication.clipboard().text(), self._selected(), self._covers_all()

        def paste(block: Matrix) -> None:
            if whole or any(block.row_names + block.column_names):
                self._session.edit(block)
            else:
                self._change(lambda matrix: edits.pasted(matrix, block, cells[0]))

        if cells and text.count(",") < 2 and grid.looks_numeric(text.strip()):
            self._type(cells, text)
        else:
            self._jobs.start("Reading", lambda: matrices.read_text(text), paste, self._session.failed.emit)

    def _copy_solution(self) -> None:
        assert self._session.solved
        matrix, value, *mixes = self._session.solved.solution
        lines = [f"value\t\t{exact(value)}"]
        for player, names, mix in zip(("MAX", "MIN"), (matrix.rows, matrix.columns), mixes, strict=True):
            lines += [f"{player}\t{name}\t{exact(share)}" for name, share in zip(names, mix, strict=True)]
        QGuiApplication.clipboard().setText("\n".join(lines) + "\n")
