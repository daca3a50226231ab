"""A tree repeats a few shapes many times. Each is drawn once, and then copied to whole pixels."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtGui import QImage, QPainter

from treeviz.diagram.marks import Shape


def stamp(painter: QPainter, shapes: Iterable[Shape], draw: Callable[[QPainter, Shape], None]) -> None:
    """`draw` is asked for each kind of shape once."""
    to_pixels, ratio = painter.deviceTransform(), painter.device().devicePixelRatioF()
    scale, dx, dy = to_pixels.m11(), to_pixels.dx(), to_pixels.dy()
    sprites: dict[object, tuple[QImage, float, float]] = {}
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    for shape in shapes:
        if (kind := (shape.form, shape[3:])) not in sprites:
            image = _sprite(shape, scale, draw)
            sprites[kind] = image, dx - image.width() / 2, dy - image.height() / 2
        image, left, top = sprites[kind]
        painter.drawImage(round(shape.x * scale + left), round(shape.y * scale + top), image)
    painter.restore()


def _sprite(shape: Shape, scale: float, draw: Callable[[QPainter, Shape], None]) -> QImage:
    width, height = (math.ceil((side + shape.weight) * scale) + 2 for side in (shape.width, shape.height))
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(width / 2, height / 2)
        painter.scale(scale, scale)
        draw(painter, shape._replace(x=0, y=0))
    return image
