"""Scenes as files. A new format is a module that draws a scene, and a row in `RENDERERS`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from treeviz.diagram.diagram import Diagram
from treeviz.diagram.folding import Folding
from treeviz.diagram.scene import Scene
from treeviz.diagram.theme import THEMES, Theme
from treeviz.files import write_atomically
from treeviz.render import dot, pictures
from treeviz.search.trace import Trace
from treeviz.tree.errors import TreevizError


class Renderer(NamedTuple):
    title: str
    draw: Callable[[Scene, Theme], bytes]


RENDERERS = {
    ".svg": Renderer("SVG picture", pictures.svg),
    ".pdf": Renderer("PDF document", pictures.pdf),
    ".png": Renderer("PNG picture", pictures.png),
    ".dot": Renderer("Graphviz DOT", dot.save),
    ".gv": Renderer("Graphviz DOT", dot.save),
}


def render(scene: Scene, suffix: str, theme: Theme) -> bytes:
    if suffix.lower() not in RENDERERS:
        cause = f"“{suffix}” is not a format for pictures" if suffix else "the file's name has no extension"
        raise TreevizError(f"{cause}; use one of {', '.join(RENDERERS)}")
    return RENDERERS[suffix.lower()].draw(scene, theme)


def export(
    trace: Trace,
    path: Path,
    step: int | None = None,
    theme: str = "light",
    fold: bool | None = None,
    folding: Folding | None = None,
) -> None:
    """Draw a step, by default the last, in the format that the path's extension names.

    A window passes its own `folding`. Otherwise the tree is folded if `fold`, or by default if it is huge.
    """
    if theme not in THEMES:
        raise TreevizError(f"there is no theme “{theme}”; the themes are {', '.join(THEMES)}")
    diagram = Diagram(trace, Folding.for_export(trace, fold) if folding is None else folding)
    scene = diagram.scene(trace.steps if step is None else step)
    write_atomically(path, render(scene, path.suffix, THEMES[theme]))
