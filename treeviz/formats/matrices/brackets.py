"""`[[2, -3], [-3, 4]]`, also as NumPy prints it and as MATLAB writes it: `[2 -3; -3 4]`."""

import re

from treeviz.formats.common.tokens import COMMENT, Token, fault, token_at
from treeviz.formats.matrices.cells import Row, payoffs
from treeviz.matrix.game import MAX_SIDE, Matrix, too_large
from treeviz.tree.errors import ReadError

_CLOSING = {"[": "]", "(": ")", "{": "}"}
# A bracket before a word begins a spreadsheet's title, such as “[draft] Penalties”.
_OPENING = re.compile(
    rf"(?:\s++|{COMMENT})*+(?:\w++\s*+=\s*+)?(?P<call>(?:\w++\.)?(?:array|[mM]atrix)\(\s*+)?"
    r"(?=[\[({](?!(?!inf|nan)[^\W\d]))"
)


def fits(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str) -> Matrix:
    return Matrix.of(payoffs(_Parser(text).rows()))


class _Parser:
    def __init__(self, text: str):
        opening = _OPENING.match(text)
        assert opening
        self._text = text
        self._in_call = bool(opening["call"])
        self._next = token_at(text, opening.end())
        self._line = 1 + text.count("\n", 0, self._next.start)
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        if token_at(self._text, self._next.end).kind in _CLOSING:
            opening = self._take()
            self._bracketed_rows(nested=True)
            self._close(opening)
        else:
            self._bracketed_rows(nested=False)
            self._check_for_pairs()
        if self._in_call:
            self._skip(")")
        self._skip(";")
        if self._next.kind != "end":
            raise self._fault(f"expected nothing after the last row, but found {self._next}")
        return self._rows

    def _bracketed_rows(self, nested: bool) -> None:
        while self._next.kind in _CLOSING:
            opening = self._take()
            self._row()
            while not nested and self._skip(";") and self._next.kind != _CLOSING[opening.kind]:
                self._row()
            self._close(opening)
            if self._next.kind in (",", ";"):
                self._take()

    def _check_for_pairs(self) -> None:
        """Lines such as `(3, 3), (0, 5)` are a table of both players' payoffs, and not rows of two."""
        lines = {row.line for row in self._rows}
        if 1 < len(lines) < len(self._rows) and all(len(row.cells) == 2 for row in self._rows):
            raise ReadError("these cells are pairs; give only MAX’s payoff", min(lines))

    def _row(self) -> None:
        cells: list[str] = []
        self._rows.append(Row(self._line, cells))
        while self._next.kind in ("number", "name", "quoted", ","):
            cells.append("" if self._next.kind == "," else self._take().text.strip("\"'"))
            self._skip(",")
            if len(cells) > MAX_SIDE:
                raise too_large()
        if len(self._rows) > MAX_SIDE:
            raise too_large()
        if self._next.kind in _CLOSING:
            raise self._fault(
                f"row {len(self._rows)} holds a bracket; a cell is one number, the payoff to the row player"
            )

    def _close(self, opening: Token) -> None:
        if self._next.kind == "end":
            raise fault(self._text, opening.start, f"this {opening} is never closed")
        if not self._skip(_CLOSING[opening.kind]):
            wanted = f"“{_CLOSING[opening.kind]}”"
            raise self._fault(f"expected {wanted} after row {len(self._rows)}, but found {self._next}")

    def _take(self) -> Token:
        token, self._next = self._next, token_at(self._text, self._next.end)
        self._line += self._text.count("\n", token.start, self._next.start)
        return token

    def _skip(self, kind: str) -> bool:
        return self._next.kind == kind and bool(self._take())

    def _fault(self, cause: str) -> ReadError:
        return fault(self._text, self._next.start, cause, len(self._next.text))
