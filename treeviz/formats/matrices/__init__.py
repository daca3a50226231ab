"""Reads and writes matrix games. As with trees, the text decides how it is read, and not the file's name."""

import re
from pathlib import Path

from treeviz.atomic import write_atomically
from treeviz.formats.common.decoding import decode, without_fence
from treeviz.formats.common.openings import EFG_OPENING, NFG_OPENING
from treeviz.formats.common.streams import read_bytes
from treeviz.formats.matrices import brackets, latex, native, nfg, sheet
from treeviz.matrix.game import MAX_SIDE, Matrix
from treeviz.tree.errors import LimitError, ReadError, TreevizError

WRITERS = {".treeviz": ("treeviz document", native.dump), ".csv": ("Spreadsheet", sheet.dump)}

_LONGEST = 10_000_000  # characters: the largest game, with the longest numbers
_JSON = r'\s*+\{\s*+"[^"]*+"\s*+:'


def is_matrix(text: str) -> bool:
    """Whether the text can only be a matrix game. Brackets and CSV may as well be a tree."""
    text = without_fence(text[:_LONGEST].removeprefix("\ufeff"))
    if re.match(_JSON, text):
        holds = set(re.findall(r'"(matrix|tree|game)"\s*+:', text))
        return holds == {"matrix"} and bool(re.search(r'"format"\s*+:\s*+"treeviz"', text))
    return bool(re.match(NFG_OPENING, text))


def read_file(path: Path) -> Matrix:
    return read_data(read_bytes(path))


def read_data(data: bytes) -> Matrix:
    return read_text(decode(data, expected="plain text such as CSV"))


def read_text(text: str) -> Matrix:
    if len(text) > _LONGEST:
        raise LimitError(
            f"the text is past the limit of {_LONGEST // 10**6} MB for a matrix game, "
            f"which has at most {MAX_SIDE} rows and {MAX_SIDE} columns"
        )
    text = re.sub(r"\r++\n?", "\n", without_fence(text.removeprefix("\ufeff")))
    if re.match(NFG_OPENING, text):
        return nfg.read(text)
    if re.match(EFG_OPENING, text):
        raise ReadError("this is a game tree, not a matrix game; use treeviz solve, or the main window")
    if re.match(_JSON, text):
        return native.read(text)
    if latex.fits(text):
        return latex.read(text)
    return brackets.read(text) if brackets.fits(text) else sheet.read(text)


def write_file(matrix: Matrix, path: Path) -> None:
    """The extension picks the format."""
    if path.suffix.lower() not in WRITERS:
        raise TreevizError(f"cannot save {path}: its name must end in {' or '.join(WRITERS)}")
    _, dump = WRITERS[path.suffix.lower()]
    write_atomically(path, dump(matrix).encode())
