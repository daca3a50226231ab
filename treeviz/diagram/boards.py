"""A game's position as marks."""

from collections.abc import Iterator
from functools import lru_cache

from treeviz.diagram.marks import Box, Form, Line, Mark, Shape, Stamp, Text, text_width
from treeviz.diagram.theme import Ink
from treeviz.games.game import Board, Style
from treeviz.search.names import one_line

_MOST_HEAPS = 5  # more, or higher ones, are written as numbers
_HIGHEST_HEAP = 7
_MOST_LINES = 8
_HEAP_LETTERS = 0.22  # of the height

Cell = tuple[int, int]
"""A row and a column, or a heap and a height in it."""


def side_of(board: Board) -> float:
    """Of the square in which boards like this one are legible."""
    return {Style.CHECKERS: 88, Style.TEXT: 66}.get(board.style, max(54, 10 * len(board.rows)))


def draw_board(board: Board, box: Box, faded: bool = False) -> list[Stamp]:
    """A checkers board is a stamp for each half of a row, because those come in few patterns."""
    x, y = box.centre
    width, height = round(box.width, 3), round(box.height, 3)  # so that equal boards are found in the caches
    if board.style is not Style.CHECKERS:
        return [Stamp(_whole(board, width, height, faded), x, y)]
    cell, half = width / len(board.rows), len(board.rows) // 2
    return [
        Stamp(_checkers_squares(squares, cell, faded), x + side * width / 4, box.top + (number + 0.5) * cell)
        for number, row in enumerate(board.rows)
        for squares, side in ((row[:half], -1), (row[half:], 1))
    ]


@lru_cache(maxsize=1_024)
def _whole(board: Board, width: float, height: float, faded: bool) -> tuple[Mark, ...]:
    return tuple(
        _DRAWERS[board.style](board.rows, Box(-width / 2, -height / 2, width / 2, height / 2), faded)
    )


def cells(board: Board, box: Box) -> dict[Cell, Box]:
    """The parts of a board that can be clicked."""
    if board.style is Style.HEAPS:
        return _objects(board.rows, box)
    if board.style is Style.TEXT:
        return {}
    half = box.width / len(board.rows) / 2
    centres = enumerate(_cells(board.rows, box))
    return {divmod(number, len(board.rows)): Box(x, y, x, y).grown(half) for number, (_, x, y) in centres}


def clicks(before: Board, after: Board) -> tuple[Cell, ...]:
    """How a move is made on the board: the piece that moves, if one does, and then where it goes."""
    if before.style is not after.style or before.style is Style.TEXT or len(before.rows) != len(after.rows):
        return ()
    rows = list(enumerate(zip(before.rows, after.rows, strict=True)))
    if before.style is Style.HEAPS:
        return tuple((heap, int(new)) for heap, (old, new) in rows if old != new)
    changes = [
        ((y, x), a, b) for y, pair in rows for x, (a, b) in enumerate(zip(*pair, strict=True)) if a != b
    ]
    filled = [(cell, new.lower()) for cell, _, new in changes if new != "."]
    if len(filled) != 1:
        return ()
    return *(cell for cell, old, _ in changes if old.lower() == filled[0][1]), filled[0][0]


def _cells(rows: tuple[str, ...], box: Box) -> Iterator[tuple[str, float, float]]:
    cell = box.width / len(rows)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            yield mark, box.left + (column + 0.5) * cell, box.top + (row + 0.5) * cell


def _grid(rows: tuple[str, ...], box: Box, faded: bool) -> Iterator[Mark]:
    cell = box.width / len(rows)
    for index in range(1, len(rows)):
        x, y = box.left + index * cell, box.top + index * cell
        yield Line(((x, box.top), (x, box.bottom)), Ink.FAINT)
        yield Line(((box.left, y), (box.right, y)), Ink.FAINT)
    reach, weight = cell * 0.27, cell / 8
    for mark, x, y in _cells(rows, box):
        if mark == "X":
            ink = Ink.FAINT if faded else Ink.ACCENT
            yield Line(((x - reach, y - reach), (x + reach, y + reach)), ink, weight)
            yield Line(((x - reach, y + reach), (x + reach, y - reach)), ink, weight)
        elif mark == "O":
            yield Shape(
                Form.ELLIPSE, x, y, 2.2 * reach, 2.2 * reach, None, Ink.FAINT if faded else Ink.CUT, weight
            )


@lru_cache(maxsize=1_024)
def _checkers_squares(row: str, cell: float, faded: bool) -> tuple[Mark, ...]:
    dark = [(piece, (column + 0.5 - len(row) / 2) * cell) for column, piece in enumerate(row) if piece != " "]
    square, rim, black, white = Ink.SQUARE, Ink.BLACK, Ink.BLACK, Ink.WHITE
    if faded:
        square, rim, black, white = Ink.PANEL, Ink.FAINT, Ink.SKIPPED_BLACK, Ink.SKIPPED_WHITE
    marks, size = [Shape(Form.RECTANGLE, x, 0, cell, cell, square) for _, x in dark], cell * 0.76
    for piece, x in dark:
        if piece != ".":
            marks.append(
                Shape(Form.ELLIPSE, x, 0, size, size, white if piece in "wW" else black, rim, cell / 14)
            )
        if piece.isupper():
            marks.append(Shape(Form.UP, x, -cell / 25, cell * 0.46, cell * 0.4, Ink.ACTIVE))
    return tuple(marks)


def _objects(rows: tuple[str, ...], box: Box) -> dict[Cell, Box]:
    heaps = [int(row) for row in rows]
    if len(heaps) > _MOST_HEAPS or max(heaps) > _HIGHEST_HEAP:
        return {}
    across, floor = box.width / len(heaps), box.bottom - box.height * _HEAP_LETTERS
    up = (floor - box.top) / max(4, *heaps)
    return {
        (i, level): Box(
            box.left + i * across, floor - (level + 1) * up, box.left + (i + 1) * across, floor - level * up
        )
        for i, heap in enumerate(heaps)
        for level in range(heap)
    }


def _heaps(rows: tuple[str, ...], box: Box, faded: bool) -> Iterator[Mark]:
    objects = _objects(rows, box).values()
    if len(rows) > _MOST_HEAPS or (not objects and any(map(int, rows))):
        yield from _text(tuple(" ".join(rows[i : i + 3]) for i in range(0, len(rows), 3)), box, faded)
        return
    letter = box.height * _HEAP_LETTERS
    for index in range(len(rows)):
        x = box.left + (index + 0.5) * box.width / len(rows)
        yield Text("abcde"[index], x, box.bottom - letter / 2, letter, Ink.FAINT if faded else Ink.MUTED)
    for each in objects:
        size = min(each.width, each.height) * 0.82
        yield Shape(Form.ELLIPSE, *each.centre, size, size, Ink.FAINT if faded else Ink.TEXT)


def _text(rows: tuple[str, ...], box: Box, faded: bool) -> Iterator[Mark]:
    lines = [one_line(row) for row in rows[:_MOST_LINES]]
    widest = max(1.0, *(text_width(line, 1) for line in lines))
    size = round(min(box.height / 3, box.width / widest, box.height / len(lines) / 1.2), 1)
    x, y = box.centre
    for index, line in enumerate(lines):
        if line:
            yield Text(
                line,
                x,
                y + (index - (len(lines) - 1) / 2) * size * 1.2,
                size,
                Ink.FAINT if faded else Ink.TEXT,
            )


_DRAWERS = {Style.GRID: _grid, Style.HEAPS: _heaps, Style.TEXT: _text}
