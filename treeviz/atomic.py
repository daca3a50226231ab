"""Writes files so that a failure never damages what was there before."""

import contextlib
import os
import stat
from pathlib import Path

from treeviz.tree import progress
from treeviz.tree.errors import TreevizError


def write_atomically(path: Path, *data: bytes) -> None:
    """Afterwards the file holds either all of `data` or just what it held before."""
    try:
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            mode = None
        if mode is None or stat.S_ISREG(mode):
            # Resolved, so that a link stays a link and the file behind it changes.
            _replace(Path(os.path.realpath(path)), data, mode)
        else:
            path.write_bytes(b"".join(data))  # A pipe or a device must not be replaced by a file.
    except OSError as error:
        raise TreevizError(f"cannot write {path}: {_cause(path, error)}") from error


def _replace(target: Path, data: tuple[bytes, ...], mode: int | None) -> None:
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError(None, "the file is read-only")  # A rename would not notice.
    # Beside the target, because a rename is atomic only within one file system.
    temporary = target.with_name(f".treeviz-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with contextlib.suppress(OSError):  # A memory stick may keep no modes.
                temporary.chmod(stat.S_IMODE(mode))
        progress.report("Writing")  # the last chance to cancel
        temporary.replace(target)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _cause(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return f"the folder {path.parent} does not exist"
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]
