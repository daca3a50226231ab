"""Lines of text for widgets that paint at every step. Most lines recur, so each is laid out once."""

from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText


def write(painter: QPainter, text: str, font: QFont, left: float, middle: float, room: float) -> None:
    """One line, with its middle left out if it is wider than `room`."""
    glyphs, height = _laid_out(text, font, room)
    painter.setFont(font)
    painter.drawStaticText(QPointF(left, middle - height / 2), glyphs)


@lru_cache(maxsize=512)
def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@lru_cache(maxsize=256)
def _laid_out(text: str, font: QFont, room: float) -> tuple[QStaticText, float]:
    metrics = QFontMetricsF(font)
    if width_of(text, font) > room:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    glyphs = QStaticText(text)
    glyphs.setTextFormat(Qt.TextFormat.PlainText)
    return glyphs, metrics.height()
