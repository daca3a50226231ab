"""The menu of files that were opened or saved last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

_MOST = 10


class RecentMenu(QMenu):
    def __init__(self, window: QWidget, settings: QSettings, open_file: Callable[[Path], object]):
        super().__init__("Open &Recent", window)
        self._settings = settings
        self._open_file = open_file
        self.aboutToShow.connect(self._list)

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        others = [other for other in self._names() if other != name]
        self._settings.setValue("recent", [name, *others][:_MOST])

    def _names(self) -> list[str]:
        stored = self._settings.value("recent") or []
        # An INI file gives a list of one back as a string.
        return [str(name) for name in stored] if isinstance(stored, list) else [str(stored)]

    def _list(self) -> None:
        self.clear()
        for name in self._names():
            self.addAction(name.replace("&", "&&"), partial(self._open_file, Path(name)))
        if self.isEmpty():
            self.addAction("No recent files").setEnabled(False)
