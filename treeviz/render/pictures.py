"""SVG, PDF and PNG: the DOT of a scene or of any other marks, as Graphviz draws it."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from treeviz.atomic import write_atomically
from treeviz.diagram.marks import Box
from treeviz.diagram.picture import Picture
from treeviz.diagram.theme import Theme
from treeviz.render import dot, engine
from treeviz.tree.errors import LimitError, TreevizError
from treeviz.tree.progress import counted

FONTS = "Arial, Helvetica, sans-serif"  # PowerPoint tries only the first

_PDF_SIDE = 14_400  # points; Acrobat shows no more of a page
_PNG_SIDE = 32_767  # pixels; Graphviz shrinks a larger picture without asking
_PNG_AREA = 250_000_000  # pixels, which take a gigabyte to draw
_PNG_SCALE = 2

# Reduce the SVG to one group of shapes and texts. Users' text cannot match: its < and " are escaped.
_SVG_REPAIRS = [
    (rb"<!--[^>]*>\n?|<!DOCTYPE[^>]*>\n?|<title>[^<]*</title>\n?", b""),  # ids, which would be tooltips
    (rb'(?s)<g id="(?:node|edge)[^>]*>\n?(.*?)</g>\n?', rb"\1"),
    (rb' id="graph0" class="graph"| xmlns:xlink="[^"]*"', b""),
    (rb'="transparent"', b'="none"'),  # office programs paint it black
    (rb'font-family="Helvetica-Bold"', b'font-family="Helvetica" font-weight="bold"'),
    (rb'font-family="[^"]*"', f'font-family="{FONTS}"'.encode()),
]


def svg(picture: Picture, theme: Theme, transparent: bool = False) -> bytes:
    return svgs([picture], theme, transparent)[0]


def pdf(picture: Picture, theme: Theme, transparent: bool = False) -> bytes:
    return pdf_pages([picture], theme, transparent)


def png(picture: Picture, theme: Theme, transparent: bool = False) -> bytes:
    return pngs([picture], theme, transparent)[0]


def svgs(pictures: Sequence[Picture], theme: Theme, transparent: bool = False) -> list[bytes]:
    files = []
    for file in counted("Tidying", draw(pictures, theme, transparent, "svg", lambda _: 1)):
        for pattern, replacement in _SVG_REPAIRS:
            file = re.sub(pattern, replacement, file)
        files.append(file)
    return files


def pdf_pages(pictures: Sequence[Picture], theme: Theme, transparent: bool = False) -> bytes:
    """A page for each picture, as large as the picture is."""
    pages = draw(pictures, theme, transparent, "pdf", _pdf_scale)
    return pages[0] if len(pages) == 1 else engine.join(pages)


def pngs(pictures: Sequence[Picture], theme: Theme, transparent: bool = False) -> list[bytes]:
    return draw(pictures, theme, transparent, "png", _png_scale)


def draw(
    pictures: Sequence[Picture], theme: Theme, transparent: bool, output: str, scale: Callable[[Box], float]
) -> list[bytes]:
    """A file for each picture, all from one run of Graphviz."""
    sources = (dot.write(each, theme, transparent, scale(each.page)) for each in counted("Drawing", pictures))
    return engine.run(sources, output)


def _pdf_scale(page: Box) -> float:
    return min(1, _PDF_SIDE / max(page.width, page.height))


def _png_scale(page: Box) -> float:
    width, height = page.width, page.height
    scale = min(_PNG_SCALE, (_PNG_SIDE - 1) / max(width, height), math.sqrt(_PNG_AREA / (width * height)))
    if scale < 1:
        raise LimitError(
            f"a legible PNG of this tree, {width:,.0f} by {height:,.0f} pixels, is past the limit for a "
            "PNG; export it as SVG or PDF, or fold the tree"
        )
    return scale


FORMATS = {".svg": svg, ".pdf": pdf, ".png": png}


def save(picture: Picture, path: Path, theme: Theme) -> None:
    """For a picture that is not a tree. The extension picks the format."""
    drawn = FORMATS.get(path.suffix.lower())
    if drawn is None:
        raise TreevizError(f"cannot export {path}: its name must end in {' or '.join(FORMATS)}")
    write_atomically(path, drawn(picture, theme))
