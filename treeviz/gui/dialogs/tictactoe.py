"""Sets up a tic-tac-toe position on a board that takes clicks."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPushButton, QWidget

from treeviz.games.catalogue import load
from treeviz.games.game import Setup
from treeviz.games.tictactoe import EMPTY, parse_cells
from treeviz.gui.dialogs.form import Form
from treeviz.gui.style import font
from treeviz.gui.widgets import row, set_role

_NEXT_MARK = {".": "X", "X": "O", "O": "."}


class TicTacToeDialog(Form):
    def __init__(self, parent: QWidget, start: Setup | None):
        super().__init__(parent, "Tic-tac-toe", "Generate")
        self._cells = EMPTY
        self.squares = [QPushButton(autoDefault=False) for _ in EMPTY]
        board = QGridLayout()
        board.setSpacing(4)
        for index, square in enumerate(self.squares):
            square.setFixedSize(64, 64)
            square.setFont(font(28, bold=True))
            square.setAccessibleName(f"Cell {index + 1}")
            square.clicked.connect(partial(self._cycle, index))
            board.addWidget(square, *divmod(index, 3))
        self.body.insertLayout(0, row(None, board, None))
        self.position = QLineEdit((start and start.position) or EMPTY)
        clear = QPushButton("Clear", autoDefault=False)
        clear.clicked.connect(lambda: self.position.setText(EMPTY))
        self.position.setAccessibleName("Position")
        self.to_move = QComboBox()
        self.to_move.addItems(["X", "O"])
        self.to_move.setCurrentText(((start and start.to_move) or "X").upper())
        self.add("Position", row(self.position, clear))
        self.add("&To move", self.to_move)
        self.position.textChanged.connect(lambda: self.check(self._describe))
        self.to_move.activated.connect(lambda: self.check(self._describe))
        self.check(self._describe)

    def setup(self) -> Setup:
        return Setup(
            "tictactoe", self._cells, self.to_move.currentText() if self.to_move.isEnabled() else None
        )

    def _cycle(self, index: int) -> None:
        cells = self._cells
        self.position.setText(cells[:index] + _NEXT_MARK[cells[index]] + cells[index + 1 :])

    def _describe(self) -> str:
        cells = self._cells = parse_cells(self.position.text())
        for number, (square, mark) in enumerate(zip(self.squares, cells, strict=True), 1):
            square.setText(str(number) if mark == "." else mark)
            set_role(square, "empty" if mark == "." else mark)
        lead = cells.count("X") - cells.count("O")
        if lead or not self.to_move.isEnabled():
            self.to_move.setCurrentText("O" if lead > 0 else "X")
        self.to_move.setEnabled(not lead)
        game = load(self.setup())
        state = f"{self.to_move.currentText()} moves." if game.moves(game.initial) else "The game is over."
        return f"{state} Click a cell for X, again for O, and again to clear it."
