"""Reads and writes documents. A format is one module, imported on first use, and one row below.

A reader's module has `read(text, root, branching) -> Document`, a writer's `dump(document) -> str`.
"""

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from treeviz.document import Document
from treeviz.formats import drawings
from treeviz.formats.common.decoding import decode, without_fence
from treeviz.formats.common.openings import EFG_OPENING, NFG_OPENING
from treeviz.formats.common.streams import read_bytes
from treeviz.runtime import room_for_a_tree
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.limits import MAX_BYTES
from treeviz.tree.node import Kind


class Format(NamedTuple):
    """`opening` is a pattern for how a text in this format begins."""

    title: str
    module: str
    opening: str = ""

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.module}")


_DOT_GAP = r"(?:\s++|(?:#|//).*+|/\*(?s:.*?)\*/)*+"  # spaces and comments
_NATIVE = Format(
    "treeviz document",
    "native",
    r'(?:\s*+(?:#|//).*)*+\s*+\{(?:\s*+"format"|(?s:.*?)"format"\s*+:\s*+"treeviz")',
)
_JSON = Format("JSON objects", "json_writer")
_DOT = Format(
    "Graphviz DOT",
    "graphs.dot",
    rf"(?i){_DOT_GAP}(?:strict\b{_DOT_GAP})?(?:di)?graph\b{_DOT_GAP}"
    rf'(?:(?:"(?:[^"\\]|\\.)*+"|<[^<>]*+>|-?[\w.]++){_DOT_GAP})?\{{',
)
_GRAPHML = Format("GraphML", "graphs.graphml", r"\s*+<")
_EFG = Format("Gambit extensive game", "graphs.efg", EFG_OPENING)
_DRAWINGS = (
    Format("Mermaid flowchart", "drawings.mermaid", drawings.MERMAID),
    Format("Drawing with slashes", "drawings.slashes", drawings.SLASHES),
    Format("Outline", "drawings.outline", drawings.OUTLINE),
)
_BRACKET = Format("Bracket notation", "plain_text")

READERS = (_NATIVE, _DOT, _GRAPHML, _EFG, *_DRAWINGS, _BRACKET)  # the first that fits is taken
WRITERS = {".treeviz": _NATIVE, ".txt": _BRACKET, ".json": _JSON, ".graphml": _GRAPHML, ".efg": _EFG}


def read_file(path: Path, root: Kind | None = None, branching: int | None = None) -> Document:
    return read_text(decode(read_bytes(path)), root, branching)


def read_text(text: str, root: Kind | None = None, branching: int | None = None) -> Document:
    """`root` is who moves first; `branching` puts a uniform tree above a flat row of leaves."""
    text = without_fence(text.removeprefix("\ufeff"))
    if re.match(NFG_OPENING, text):
        raise TreevizError("this is a matrix game, not a tree; use treeviz matrix")
    reader = next(row for row in READERS if re.match(row.opening, text))
    document: Document = reader.load().read(text, root, branching)
    return document


def write_file(document: Document, path: Path) -> None:
    """The extension picks the format."""
    from treeviz.atomic import write_atomically

    writer = WRITERS.get(path.suffix.lower())
    if writer is None:
        raise TreevizError(f"cannot save {path}: its name must end in {' or '.join(WRITERS)}")
    module = writer.load()
    with room_for_a_tree():
        # Written in pieces, because making one huge string would freeze the window.
        texts = module.pieces(document) if writer is _NATIVE else [module.dump(document)]
        data = [text.encode() for text in texts]
    if sum(map(len, data)) > MAX_BYTES:
        raise LimitError(
            f"cannot save {path}: it would be past the limit of {MAX_BYTES // 10**6} MB, and could not be "
            "opened again; use another format or a smaller tree"
        )
    write_atomically(path, *data)
