"""A file for each step: `tree-000.svg`, `tree-001.svg`, …"""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from treeviz.tree.errors import TreevizError
from treeviz.tree.progress import counted


def names(path: Path, steps: Sequence[int]) -> list[Path]:
    """Numbered by step, so that a range replaces only its own part of an earlier export."""
    digits = max(3, len(str(steps[-1])))
    return [path.with_name(f"{path.stem}-{step:0{digits}}{path.suffix}") for step in steps]


def write(paths: Sequence[Path], files: Sequence[bytes]) -> None:
    """No file changes until all are on the disk, and only renaming is left to fail."""
    path = paths[0]
    try:
        with TemporaryDirectory(prefix=".treeviz-", dir=path.parent) as folder:
            for path, data in zip(paths, counted("Writing", files), strict=True):
                Path(folder, path.name).write_bytes(data)
                if path.exists():
                    if not path.is_file() or not os.access(path, os.W_OK):
                        raise OSError(None, "the file is read-only" if path.is_file() else "it is not a file")
                    shutil.copymode(path, Path(folder, path.name))
            for path in paths:
                shutil.move(Path(folder, path.name), os.path.realpath(path))  # a link stays a link
    except OSError as error:
        raise TreevizError(f"cannot write {path}: {str(error.strerror or error).lower()}") from error
