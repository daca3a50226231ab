"""A game's position, large, with cells that take clicks."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from treeviz.diagram.boards import cells, draw_board
from treeviz.diagram.marks import Box, Form, Mark, Shape, Text
from treeviz.diagram.notes import tag
from treeviz.diagram.theme import Ink, Theme
from treeviz.games.checkers import square_at
from treeviz.games.game import Board, BoardKind, Cell
from treeviz.gui.canvas.painter import MarkPainter

_BOX = Box(0, 0, 300, 300)  # the board is drawn at this size, and scaled to fit


class BoardView(QWidget):
    clicked = Signal(object)  # a Cell

    def __init__(self, theme: Callable[[], Theme]):
        super().__init__()
        self._theme = theme
        self._board: Board | None = None
        self._notes: Mapping[Cell, str] = {}
        self._framed: tuple[Cell, ...] = ()
        self.setAccessibleName("Board")

    def show_board(self, board: Board, framed: tuple[Cell, ...] = (), notes: Mapping[Cell, str] = {}) -> None:
        """An empty note is drawn as a dot."""
        self._board, self._framed, self._notes = board, framed, notes
        self.setAccessibleDescription(" / ".join(board.rows))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        scale, left, top = self._fit()
        x, y = (event.position().x() - left) / scale, (event.position().y() - top) / scale
        if cell := next((cell for cell, box in self._cells().items() if box.holds(x, y)), None):
            self.clicked.emit(cell)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, left, top = self._fit()
        with QPainter(self) as painter:
            painter.translate(left, top)
            painter.scale(scale, scale)
            MarkPainter(painter, self._theme(), scale).draw(self._marks())

    def _marks(self) -> Iterator[Mark]:
        yield Shape(Form.ROUNDED, *_BOX.centre, _BOX.width + 10, _BOX.height + 10, Ink.PAPER, Ink.FAINT)
        for stamp in draw_board(self._board, _BOX) if self._board else ():
            yield from stamp.placed()
        for cell, box in self._cells().items():
            if (
                self._board
                and self._board.kind is BoardKind.CHECKERS
                and (square := square_at(*cell)) is not None
            ):
                yield Text(str(square + 1), box.left + 1, box.top + 4, 7, Ink.BLACK, flush_left=True)
            if cell in self._framed:
                yield Shape(Form.ROUNDED, *box.centre, box.width - 3, box.height - 3, None, Ink.ACTIVE, 2.5)
            if note := self._notes.get(cell):
                yield from tag([note], *box.centre, Ink.ACCENT, box.width)
            elif note == "":
                yield Shape(Form.ELLIPSE, *box.centre, 9, 9, Ink.ACCENT)

    def _cells(self) -> dict[Cell, Box]:
        return cells(self._board, _BOX) if self._board else {}

    def _fit(self) -> tuple[float, float, float]:
        scale = min(self.width(), self.height()) / (_BOX.width * 1.1)
        return scale, (self.width() - _BOX.width * scale) / 2, (self.height() - _BOX.height * scale) / 2
