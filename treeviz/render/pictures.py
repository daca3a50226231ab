"""SVG, PDF and PNG: the scene's DOT, as Graphviz draws it."""

import math
import re

from treeviz.diagram.scene import Scene
from treeviz.diagram.theme import Theme
from treeviz.render import dot, engine
from treeviz.tree.errors import LimitError

_PDF_SIDE = 14_400  # points; Acrobat shows no more of a page
_PNG_SIDE = 32_767  # pixels; Graphviz shrinks a larger picture without asking
_PNG_AREA = 250_000_000  # pixels, which take a gigabyte to draw
_PNG_SCALE = 2

# Both hold only generated ids, and a browser would show the titles as tooltips.
_SVG_CLUTTER = re.compile(rb"<!--.*?-->\n?|<title>.*?</title>\n?", re.DOTALL)


def svg(scene: Scene, theme: Theme) -> bytes:
    return _SVG_CLUTTER.sub(b"", engine.run(dot.write(scene, theme), "svg"))


def pdf(scene: Scene, theme: Theme) -> bytes:
    scale = min(1, _PDF_SIDE / max(scene.page.width, scene.page.height))
    return engine.run(dot.write(scene, theme, scale), "pdf")


def png(scene: Scene, theme: Theme) -> bytes:
    width, height = scene.page.width, scene.page.height
    scale = min(_PNG_SCALE, (_PNG_SIDE - 1) / max(width, height), math.sqrt(_PNG_AREA / (width * height)))
    if scale < 1:
        raise LimitError(
            f"a legible PNG of this tree, {width:,.0f} by {height:,.0f} pixels, is past the limit for a "
            "PNG; export it as SVG or PDF, or fold the tree"
        )
    return engine.run(dot.write(scene, theme, scale), "png")
