"""The menu of files that were opened or saved last."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from treeviz.gui.widgets.settings import stored

_MOST = 10
_LONGEST = 4_096  # characters of a path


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
        # An INI file gives a list of one back as a string.
        names = stored(self._settings, "recent", list[object]()) or [stored(self._settings, "recent", "")]
        texts = [name for name in names[:_MOST] if isinstance(name, str)]
        return [name for name in texts if 0 < len(name) <= _LONGEST and "\0" not in name]

    def _list(self) -> None:
        self.clear()
        for name in self._names():
            self.addAction(name.replace("&", "&&"), partial(self._open_file, Path(name)))
        if self.isEmpty():
            self.addAction("No recent files").setEnabled(False)
