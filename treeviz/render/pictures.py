"""SVG, PDF and PNG: the DOT of a scene or of any other marks, as Graphviz draws it."""

import math
import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from treeviz.diagram.theme import Theme
from treeviz.files import write_atomically
from treeviz.render import dot, engine
from treeviz.render.engine import counted
from treeviz.tree.errors import LimitError, TreevizError

_PDF_SIDE = 14_400  # points; Acrobat shows no more of a page
_PNG_SIDE = 32_767  # pixels; Graphviz shrinks a larger picture without asking
_PNG_AREA = 250_000_000  # pixels, which take a gigabyte to draw
_PNG_SCALE = 2

# Both hold only generated ids, and a browser would show the titles as tooltips.
_SVG_CLUTTER = re.compile(rb"<!--.*?-->\n?|<title>.*?</title>\n?", re.DOTALL)


def svg(picture: dot.Picture, theme: Theme) -> bytes:
    return _SVG_CLUTTER.sub(b"", engine.run([dot.write(picture, theme)], "svg")[0])


def pdf(picture: dot.Picture, theme: Theme) -> bytes:
    return pdf_pages([picture], theme)


def pdf_pages(pictures: Sequence[dot.Picture], theme: Theme) -> bytes:
    """A page for each picture, as large as the picture is."""
    sources = (dot.write(picture, theme, _pdf_scale(picture)) for picture in counted("Drawing", pictures))
    pages = engine.run(sources, "pdf")
    if len(pages) == 1:
        return pages[0]
    from pypdf import PdfReader, PdfWriter  # slow to import

    writer, file = PdfWriter(), BytesIO()
    for page in counted("Joining the pages", pages):
        writer.add_page(PdfReader(BytesIO(page)).pages[0])
    writer.write(file)
    return file.getvalue()


def _pdf_scale(picture: dot.Picture) -> float:
    return min(1, _PDF_SIDE / max(picture.page.width, picture.page.height))


def png(picture: dot.Picture, theme: Theme) -> bytes:
    width, height = picture.page.width, picture.page.height
    scale = min(_PNG_SCALE, (_PNG_SIDE - 1) / max(width, height), math.sqrt(_PNG_AREA / (width * height)))
    if scale < 1:
        raise LimitError(
            f"a legible PNG of this tree, {width:,.0f} by {height:,.0f} pixels, is past the limit for a "
            "PNG; export it as SVG or PDF, or fold the tree"
        )
    return engine.run([dot.write(picture, theme, scale)], "png")[0]


FORMATS = {".svg": svg, ".pdf": pdf, ".png": png}


def save(picture: dot.Picture, path: Path, theme: Theme) -> None:
    """For a picture that is not a tree. The extension picks the format."""
    draw = FORMATS.get(path.suffix.lower())
    if draw is None:
        raise TreevizError(f"cannot export {path}: its name must end in {' or '.join(FORMATS)}")
    write_atomically(path, draw(picture, theme))
