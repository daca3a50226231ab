"""Tells a file's name from a tree that was typed in its place."""

import os
import re
from pathlib import Path

from treeviz.formats.common.decoding import decode
from treeviz.tree.errors import TreevizError

_NUMBER_FIRST = r"\s*'?[-+−–]?(\.?\d[\d./]*(e[-+]?\d+)?|inf|infinity|∞)([\s,;]|\Z)"


def file_named(source: str) -> Path | None:
    """The file that is meant, even if it is missing; None if `source` is the tree itself."""
    # Unlike Path.exists, this takes a text that is too long for a name.
    return Path(source) if os.path.lexists(source) or not is_notation(source) else None


def is_notation(source: str) -> bool:
    if not source.strip() or "\n" in source:
        return True
    if re.search(r"\.[a-z]+\Z", source, re.IGNORECASE):
        return False
    return bool(re.search(r"[\[\](){}=]", source) or re.match(_NUMBER_FIRST, source, re.IGNORECASE))


def holds_matrix(path: Path) -> bool:
    """Whether the file can only be a matrix game. A large one is not looked into."""
    try:
        if not path.is_file() or path.stat().st_size > 2_000_000 or path.suffix.lower() == ".xlsx":
            return False
        text = decode(path.read_bytes())
    except (OSError, TreevizError):
        return False  # reading it as a tree will say what is wrong
    from treeviz.formats.matrices import is_matrix

    return is_matrix(text)
