"""Writes files so that a failure never damages what was there before."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

from treeviz.tree import progress
from treeviz.tree.errors import TreevizError, os_cause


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
    except FileNotFoundError as error:
        raise TreevizError(f"cannot write {path}: the folder {path.parent} does not exist") from error
    except OSError as error:
        raise TreevizError(f"cannot write {path}: {os_cause(error)}") from error


def _replace(target: Path, data: tuple[bytes, ...], mode: int | None) -> None:
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError(None, "the file is read-only")  # A rename would replace it regardless.
    # Beside the target, because a rename is atomic only within one file system.
    temporary = target.with_name(f".treeviz-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with contextlib.suppress(OSError):  # Some file systems have no permissions.
                temporary.chmod(stat.S_IMODE(mode))
        progress.report("Writing")  # the last chance to cancel
        temporary.replace(target)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


@contextlib.contextmanager
def staged(folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    """Write the files to a temporary folder inside `folder`, from which the caller moves them into place.

    A full disk or a cancellation then strikes before any existing file has changed.
    """
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix=".treeviz-", dir=folder, ignore_cleanup_errors=True) as temporary:
        for name, data in progress.counted("Writing", files.items()):
            Path(temporary, name).write_bytes(data)
        yield Path(temporary)
