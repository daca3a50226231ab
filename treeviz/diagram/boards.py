"""A game's position as marks."""

from treeviz.diagram.marks import Box, Form, Line, Mark, Shape
from treeviz.diagram.theme import Ink
from treeviz.games.game import Board


def draw_board(board: Board, box: Box, faded: bool = False) -> list[Mark]:
    size = len(board.rows)
    cell = box.width / size
    marks: list[Mark] = []
    for index in range(1, size):
        x, y = box.left + index * cell, box.top + index * cell
        marks.append(Line(((x, box.top), (x, box.bottom)), Ink.FAINT))
        marks.append(Line(((box.left, y), (box.right, y)), Ink.FAINT))
    reach, weight = cell * 0.27, cell / 8
    for row, cells in enumerate(board.rows):
        for column, mark in enumerate(cells):
            x, y = box.left + (column + 0.5) * cell, box.top + (row + 0.5) * cell
            if mark == "X":
                ink = Ink.FAINT if faded else Ink.ACCENT
                marks.append(Line(((x - reach, y - reach), (x + reach, y + reach)), ink, weight))
                marks.append(Line(((x - reach, y + reach), (x + reach, y - reach)), ink, weight))
            elif mark == "O":
                ink = Ink.FAINT if faded else Ink.CUT
                marks.append(Shape(Form.ELLIPSE, x, y, 2.2 * reach, 2.2 * reach, None, ink, weight))
    return marks
