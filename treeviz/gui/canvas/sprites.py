"""A tree repeats a few shapes and boards many times. Each is drawn once, and copied to whole pixels."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

from PySide6.QtGui import QImage, QPainter

from treeviz.diagram.marks import Form, Mark, Shape, Stamp, around

_MOST_KEPT = 1_000
_Marks = tuple[Mark, ...]


class Sprites:
    """Those of the scale and the theme that were painted last."""

    def __init__(self) -> None:
        self._made_for: Hashable = None
        # By the identity of the marks, which are slow to hash. They are kept, so that it is not reused.
        self._images: dict[int, tuple[QImage, float, float, _Marks]] = {}

    def paint(
        self,
        painter: QPainter,
        stamps: Iterable[Stamp],
        theme: Hashable,
        draw: Callable[[QPainter, _Marks], None],
    ) -> None:
        to_pixels, ratio = painter.deviceTransform(), painter.device().devicePixelRatioF()
        scale, dx, dy = to_pixels.m11(), to_pixels.dx(), to_pixels.dy()
        if self._made_for != (scale, theme) or len(self._images) > _MOST_KEPT:
            self._made_for, self._images = (scale, theme), {}
        painter.save()
        painter.resetTransform()
        painter.scale(1 / ratio, 1 / ratio)
        for marks, x, y in stamps:
            if id(marks) not in self._images:
                self._images[id(marks)] = *_sprite(marks, scale, draw), marks
            image, left, top, _ = self._images[id(marks)]
            painter.drawImage(round(x * scale + dx + left), round(y * scale + dy + top), image)
        painter.restore()


def _sprite(
    marks: _Marks, scale: float, draw: Callable[[QPainter, _Marks], None]
) -> tuple[QImage, float, float]:
    """The image, and where its corner lies in pixels."""
    weight = max(getattr(mark, "weight", 0) for mark in marks)
    box = around(mark.box for mark in marks).grown(weight / 2 + 1 / scale)
    size = math.ceil(box.width * scale), math.ceil(box.height * scale)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-box.left, -box.top)
        draw(painter, marks)
    return image, box.left * scale, box.top * scale


def as_stamps(shapes: Iterable[Shape]) -> list[Stamp]:
    return [Stamp(_at_the_origin(shape.form, shape[3:]), shape.x, shape.y) for shape in shapes]


@lru_cache(maxsize=_MOST_KEPT)
def _at_the_origin(form: Form, rest: tuple[Any, ...]) -> _Marks:
    return (Shape(form, 0, 0, *rest),)
