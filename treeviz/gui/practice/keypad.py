"""Numbers and signs for those who have only a mouse, or no ≤ on their keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from treeviz.gui.widgets.controls import push

ERASE = "←"
_ROWS = ("7 8 9 ≤ ≥", "4 5 6 −∞ +∞", "1 2 3 / .", f"0 − {ERASE}")
_NAMES = {"≤": "At most", "≥": "At least", "−": "Minus", ERASE: "Backspace"}


class Keypad(QWidget):
    def __init__(self, pressed: Callable[[str], object]):
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for row, keys in enumerate(_ROWS):
            for column, key in enumerate(keys.split()):
                button = push(key, partial(pressed, key))
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.setStyleSheet("padding: 5px 0; min-width: 30px")
                button.setAccessibleName(_NAMES.get(key, key))
                button.setToolTip(_NAMES.get(key, ""))
                grid.addWidget(button, row, column, 1, 3 if key == ERASE else 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)


def edited(text: str, key: str, fresh: bool) -> str:
    """A key replaces a `fresh` text. But a sign goes in front of the number, or is taken off it again."""
    if key == ERASE:
        return text[:-1]
    number = text.lstrip("≤≥<>=")
    if key in ("≤", "≥"):
        return number if text.startswith(key) else key + number
    if fresh and number:
        return key
    return text.removesuffix(number) + key if "∞" in key else text + key
