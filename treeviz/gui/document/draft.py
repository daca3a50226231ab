"""The files in which one window keeps its unsaved work."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QLockFile, QSettings

from treeviz.atomic import write_atomically
from treeviz.tree.errors import TreevizError


class Draft:
    """Three files: the document, a note of its title, and a lock that is held while its window is open."""

    def __init__(self, file: Path):
        self.file = file
        self._note = file.with_suffix(".json")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)

    @staticmethod
    def new(settings: QSettings) -> "Draft":
        return Draft(_folder(settings) / f"{os.urandom(8).hex()}.treeviz")

    @staticmethod
    def abandoned(settings: QSettings) -> Iterator["Draft"]:
        """The drafts whose windows are gone, each claimed for the caller."""
        drafts = map(Draft, sorted(_folder(settings).glob("*.treeviz")))
        return (draft for draft in drafts if draft.claim())

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, write: Callable[[Path], object], title: str, path: Path | None, text: str) -> None:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TreevizError(f"cannot make {self.file.parent}: {error.strerror}") from error
        self.claim()
        write_atomically(self._note, json.dumps([title, path and str(path), text]).encode())
        write(self.file)

    def origin(self) -> tuple[str, Path | None, str]:
        """The document's title, the file that it is to be saved to, and any unfinished text."""
        try:
            title, path, text = json.loads(self._note.read_bytes())
            return str(title), Path(path) if path else None, str(text)
        except (OSError, ValueError, TypeError):
            return "Untitled", None, ""

    def discard(self) -> None:
        if self._lock.isLocked():
            for file in (self.file, self._note):
                file.unlink(missing_ok=True)
            self.release()


def _folder(settings: QSettings) -> Path:
    return Path(settings.fileName()).with_name("drafts")
