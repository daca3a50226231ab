"""Slides laid over one another: each mark once, with the slides that show it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from treeviz.diagram.marks import Mark, Text
from treeviz.diagram.scene import Scene
from treeviz.diagram.slides import Slide
from treeviz.tree.node import Path
from treeviz.tree.progress import counted


class Layer(IntEnum):
    """From back to front."""

    HALO = auto()
    EDGES = auto()
    NODES = auto()
    NOTES = auto()
    LEVELS = auto()
    CAPTION = auto()


class Part(NamedTuple):
    """Sorting by the first three fields gives the order of drawing, in whichever slide."""

    layer: Layer
    path: Path
    order: int
    mark: Mark


def parts(scene: Scene, caption: Sequence[Text] = ()) -> Iterator[Part]:
    yield from (Part(Layer.HALO, (), 0, halo) for halo in scene.halos)
    yield from (Part(Layer.EDGES, figure.path, 0, figure.edge) for figure in scene.figures if figure.edge)
    for figure in scene.figures:
        for order, mark in enumerate((figure.body, *figure.details())):
            yield Part(Layer.NODES, figure.path, order, mark)
    for layer, marks in (Layer.NOTES, scene.notes), (Layer.LEVELS, scene.levels), (Layer.CAPTION, caption):
        yield from (Part(layer, (), order, mark) for order, mark in enumerate(marks))


def overlay(slides: Sequence[Slide], captions: bool) -> list[tuple[Part, str]]:
    """Each part with its slides, counted from 1 and written as Beamer does: `2-5,8`. Empty means all."""
    runs: dict[Part, list[list[int]]] = defaultdict(list)
    for number, slide in enumerate(counted("Drawing", slides), 1):
        for part in parts(slide.scene, slide.caption if captions else ()):
            own = runs[part]
            if own and own[-1][1] == number - 1:
                own[-1][1] = number
            else:
                own.append([number, number])
    return [(part, _as_ranges(runs[part], len(slides))) for part in sorted(runs, key=lambda part: part[:3])]


def _as_ranges(runs: list[list[int]], slides: int) -> str:
    if runs == [[1, slides]]:
        return ""
    return ",".join(f"{first}-{last}" if first < last else str(first) for first, last in runs)
