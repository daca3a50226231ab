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
    """In parts that recur: the empty board, and each mark or piece."""
    x, y = box.centre
    width, height = round(box.width, 3), round(box.height, 3)  # so that equal boards are found in the caches
    if board.style in _DRAWERS:
        return [Stamp(_whole(board, width, height, faded), x, y)]
    empty, piece = (_grid, _mark) if board.style is Style.GRID else (_squares, _piece)
    cell = width / len(board.rows)
    filled = [(mark, at_x, at_y) for mark, at_x, at_y in _cells(board.rows, box) if mark not in ". "]
    kinds = {mark: piece(mark, cell, faded) for mark in {mark for mark, *_ in filled}}
    pieces = [Stamp(kinds[mark], at_x, at_y) for mark, at_x, at_y in filled]
    return [Stamp(empty(len(board.rows), cell, faded), x, y), *pieces]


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


@lru_cache(maxsize=64)
def _grid(cells: int, cell: float, faded: bool) -> tuple[Mark, ...]:
    end = cells * cell / 2
    lines = []
    for at in (index * cell - end for index in range(1, cells)):
        lines += [Line(((at, -end), (at, end)), Ink.FAINT), Line(((-end, at), (end, at)), Ink.FAINT)]
    return tuple(lines)


@lru_cache(maxsize=64)
def _mark(mark: str, cell: float, faded: bool) -> tuple[Mark, ...]:
    reach, weight = cell * 0.27, cell / 8
    if mark == "O":
        return (
            Shape(
                Form.ELLIPSE, 0, 0, 2.2 * reach, 2.2 * reach, None, Ink.FAINT if faded else Ink.CUT, weight
            ),
        )
    ink = Ink.FAINT if faded else Ink.ACCENT
    return tuple(Line(((-reach, -rise), (reach, rise)), ink, weight) for rise in (reach, -reach))


@lru_cache(maxsize=64)
def _squares(cells: int, cell: float, faded: bool) -> tuple[Mark, ...]:
    centres = list(enumerate((index + 0.5 - cells / 2) * cell for index in range(cells)))
    dark = [(x, y) for row, y in centres for column, x in centres if (row + column) % 2]
    return tuple(Shape(Form.RECTANGLE, x, y, cell, cell, Ink.PANEL if faded else Ink.SQUARE) for x, y in dark)


@lru_cache(maxsize=64)
def _piece(piece: str, cell: float, faded: bool) -> tuple[Mark, ...]:
    black, white = (Ink.SKIPPED_BLACK, Ink.SKIPPED_WHITE) if faded else (Ink.BLACK, Ink.WHITE)
    fill, rim = white if piece in "wW" else black, Ink.FAINT if faded else Ink.BLACK
    disc = Shape(Form.ELLIPSE, 0, 0, cell * 0.76, cell * 0.76, fill, rim, cell / 14)
    crown = Shape(Form.UP, 0, -cell / 25, cell * 0.46, cell * 0.4, Ink.ACTIVE)
    return (disc, crown) if piece.isupper() else (disc,)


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


_DRAWERS = {Style.HEAPS: _heaps, Style.TEXT: _text}
