"""A tree repeats a few shapes and boards many times. Each is drawn once, and copied to whole pixels."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtGui import QImage, QPainter

from treeviz.diagram.marks import Form, Mark, Shape, Stamp, around

_Marks = tuple[Mark | Stamp, ...]
_Draw = Callable[[QPainter, Iterable[Mark]], None]


class _Sprite(NamedTuple):
    """`left` and `top` are where the image's corner lies from the origin of the `marks`, in pixels."""

    image: QImage
    left: float
    top: float
    marks: _Marks


class Sprites:
    """Those of the scale and the theme that were painted last, up to four times the pixels of a picture."""

    def __init__(self) -> None:
        self._made_for: Hashable = None
        self._pixels = 0
        # By the identity of the marks, which are slow to hash. A sprite keeps them, so that it is not reused.
        self._sprites: dict[int, _Sprite] = {}

    def paint(self, painter: QPainter, stamps: Iterable[Stamp], theme: Hashable, draw: _Draw) -> None:
        device, to_pixels = painter.device(), painter.deviceTransform()
        scale, dx, dy = to_pixels.m11(), to_pixels.dx(), to_pixels.dy()
        if self._made_for != (scale, theme) or self._pixels > 4 * device.width() * device.height():
            self._made_for, self._sprites, self._pixels = (scale, theme), {}, 0
        painter.save()
        painter.resetTransform()
        painter.scale(1 / device.devicePixelRatioF(), 1 / device.devicePixelRatioF())
        for x, y, image in self._placed(stamps, scale, dx, dy, draw):
            painter.drawImage(x, y, image)
        painter.restore()

    def _placed(
        self, stamps: Iterable[Stamp], scale: float, dx: float, dy: float, draw: _Draw
    ) -> list[tuple[int, int, QImage]]:
        placed = []
        for marks, x, y in stamps:
            image, left, top, _ = self._sprites.get(id(marks)) or self._make(marks, scale, draw)
            placed.append((round(x * scale + dx + left), round(y * scale + dy + top), image))
        return placed

    def _make(self, marks: _Marks, scale: float, draw: _Draw) -> _Sprite:
        parts = [mark for mark in marks if isinstance(mark, Stamp)]
        if len(parts) == len(marks):
            image, left, top = _joined(self._placed(parts, scale, 0, 0, draw))
        else:
            image, left, top = _drawn(list(Stamp(marks, 0, 0).placed()), scale, draw)
        self._pixels += image.width() * image.height()
        return self._sprites.setdefault(id(marks), _Sprite(image, left, top, marks))


def _drawn(marks: list[Mark], scale: float, draw: _Draw) -> tuple[QImage, float, float]:
    weight = max(getattr(mark, "weight", 0) for mark in marks)
    box = around(mark.box for mark in marks).grown(weight / 2 + 1 / scale)
    image = _blank(math.ceil(box.width * scale), math.ceil(box.height * scale))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-box.left, -box.top)
        draw(painter, marks)
    return image, box.left * scale, box.top * scale


def _joined(parts: list[tuple[int, int, QImage]]) -> tuple[QImage, float, float]:
    left, top = min((x for x, _, _ in parts), default=0), min((y for _, y, _ in parts), default=0)
    right = max((x + part.width() for x, _, part in parts), default=1)
    bottom = max((y + part.height() for _, y, part in parts), default=1)
    image = _blank(right - left, bottom - top)
    with QPainter(image) as painter:
        for x, y, part in parts:
            painter.drawImage(x - left, y - top, part)
    return image, left, top


def _blank(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def as_stamps(shapes: Iterable[Shape]) -> list[Stamp]:
    return [Stamp(_at_the_origin(shape.form, shape[3:]), shape.x, shape.y) for shape in shapes]


@lru_cache(maxsize=1_000)
def _at_the_origin(form: Form, rest: tuple[Any, ...]) -> _Marks:
    return (Shape(form, 0, 0, *rest),)
