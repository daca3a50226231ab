"""Which part of a scene is on the screen."""

from typing import NamedTuple

from treeviz.diagram.marks import Box, Point
from treeviz.diagram.scene import Scene

_LEGIBLE = 0.36  # a whole tree is fitted down to this scale; below it the camera travels instead
_TRAVELLING = 0.62
_SMALLEST = 0.55  # for a folded tree
_LARGEST_FIT = 2.0
_LARGEST = 6.0


class View(NamedTuple):
    """A point of the scene appears at `scale` times itself, moved by `dx` and `dy`."""

    scale: float
    dx: float
    dy: float

    def to_screen(self, x: float, y: float) -> Point:
        return x * self.scale + self.dx, y * self.scale + self.dy

    def to_scene(self, x: float, y: float) -> Point:
        return (x - self.dx) / self.scale, (y - self.dy) / self.scale

    def shows(self, screen: Box) -> Box:
        return Box(*self.to_scene(screen.left, screen.top), *self.to_scene(screen.right, screen.bottom))

    def moved(self, dx: float, dy: float) -> "View":
        return View(self.scale, self.dx + dx, self.dy + dy)

    def towards(self, other: "View", share: float) -> "View":
        return View(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def centred(point: Point, scale: float, screen: Box) -> View:
    x, y = screen.centre
    return View(scale, round(x - point[0] * scale), round(y - point[1] * scale))


def fitted(scene: Scene, screen: Box, boost: float = 1) -> View:
    box = scene.box
    return centred(
        box.centre, min(screen.width / box.width, screen.height / box.height, _LARGEST_FIT * boost), screen
    )


def automatic(scene: Scene, screen: Box, boost: float = 1) -> View:
    """Depends on the scene alone, so that a step looks the same however it was reached.

    `boost` is how much larger than at a desk things must be to be legible.
    """
    box, fit = scene.box, fitted(scene, screen, boost)
    if scene.whole and (fit.scale >= _LEGIBLE * boost or scene.halo is None):  # no halo: first or last step
        return fit
    scale = _TRAVELLING * boost
    if not scene.whole:  # its box changes from step to step, and the scale must not
        across, down = screen.width / scene.reach[0], screen.height / scene.reach[1]
        scale = max(_SMALLEST * boost, min(across, down if down >= _SMALLEST else screen.height / 560, 1.2))
    width, height = screen.width / scale, screen.height / scale
    x = _along(box.left, box.right, scene.focus[0], width, box.centre[0] if scene.whole else 0)
    y = _along(
        box.top,
        box.bottom,
        scene.focus[1] + 50,
        height,
        box.centre[1] if scene.whole else box.bottom + height,
    )
    return centred((x, y), scale, screen)


def _along(low: float, high: float, focus: float, span: float, rest: float) -> float:
    """The middle of the view on one axis: near `rest` if all fits, otherwise near the focus, in strides."""
    first, last = low + span / 2, high - span / 2
    if last <= first:
        return max(last, min(rest, first))
    stride = span / 2.5
    return min(last, first + max(0, round((focus - first) / stride)) * stride)


def keeping(point: Point, view: View, screen: Box) -> View:
    """The view, moved only if `point` is at its edge or beyond."""
    inner = screen.grown(-min(40, screen.width / 4, screen.height / 4))
    (x, y), (middle, level) = view.to_screen(*point), screen.centre
    dx = 0 if inner.left <= x <= inner.right else middle - x
    dy = 0 if inner.top <= y <= inner.bottom else level - y
    return view.moved(round(dx), round(dy))


def zoomed(view: View, factor: float, at: Point, scene: Scene, screen: Box) -> View:
    """Zoom about `at`, so that what is under the pointer stays there."""
    smallest = min(view.scale, fitted(scene, screen).scale / 2)
    scale = max(smallest, min(view.scale * factor, _LARGEST))
    x, y = view.to_scene(*at)
    return View(scale, at[0] - x * scale, at[1] - y * scale)
