"""Gets the bytes of a file or a stream, up to the limit."""

from pathlib import Path
from typing import BinaryIO

from treeviz.tree.errors import LimitError, TreevizError, os_cause
from treeviz.tree.limits import MAX_BYTES

_CHUNK = 1 << 20


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise TreevizError(f"cannot read {path}: it is a folder")
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except FileNotFoundError as error:
        raise TreevizError(f"cannot read {path}: no such file") from error
    except OSError as error:
        raise TreevizError(f"cannot read {path}: {os_cause(error)}") from error


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Counts as it reads, because a pipe has no size to ask for and may never end."""
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        if size > MAX_BYTES:
            raise LimitError(
                f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB; "
                "use a smaller tree, or one of its subtrees"
            )
        chunks.append(chunk)
    return b"".join(chunks)
