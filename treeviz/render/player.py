"""Slides as one web page that plays them, and needs no other file."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from string import Template

from treeviz import assets
from treeviz.diagram.marks import Form, Line, Mark, Point, Text, around
from treeviz.diagram.slides import Slide
from treeviz.diagram.theme import Ink, Theme
from treeviz.render.overlays import overlay
from treeviz.render.pictures import FONTS
from treeviz.tree import progress


def write(slides: Sequence[Slide], theme: Theme) -> bytes:
    """The narration is the page's own text, which wraps and can be read aloud."""
    groups = []
    for shown, run in groupby(overlay(slides, captions=False), lambda item: item[1]):
        progress.report("Writing the page")
        elements = "".join(_element(part.mark, theme) for part, _ in run)
        groups.append(f'<g data-slides="{shown}" display="none">{elements}</g>' if shown else elements)
    steps = [
        f'<li value="{slide.step}"{" data-cuts" if slide.cuts else ""}>'
        f"<b>{escape(slide.narration.what)}</b> <span>{escape(slide.narration.why)}</span></li>"
        for slide in slides
    ]
    page = around(slide.scene.page for slide in slides).grown(2)
    return (
        Template(assets.read_text("player.html"))
        .substitute(
            {ink.name: colour for ink, colour in theme.items()},
            fonts=FONTS,
            view=f"{page.left:.1f} {page.top:.1f} {page.width:.1f} {page.height:.1f}",
            width=f"{page.width:.0f}",
            marks="\n".join(groups),
            steps="\n".join(steps),
        )
        .encode()
    )


def _element(mark: Mark, theme: Theme) -> str:
    if isinstance(mark, Text):
        style = ' font-weight="bold"' * mark.bold + ' text-anchor="middle"' * (not mark.flush_left)
        place = f'x="{mark.x:.1f}" y="{mark.y + 0.35 * mark.size:.1f}" font-size="{mark.size:g}"'
        return f'<text {place} fill="{theme[mark.ink]}"{style}>{escape(mark.text)}</text>'
    if isinstance(mark, Line):
        return (
            f'<polyline points="{_points(mark.points)}"{_stroke(mark.ink, mark.weight, mark.dashed, theme)}/>'
        )
    if mark.is_polygon:
        outline = f'polygon points="{_points(mark.corners())}"'
    elif mark.form is Form.ELLIPSE:
        outline = f'ellipse cx="{mark.x:.1f}" cy="{mark.y:.1f}"'
        outline += f' rx="{mark.width / 2:.1f}" ry="{mark.height / 2:.1f}"'
    else:
        left, top, *_ = mark.box
        outline = f'rect x="{left:.1f}" y="{top:.1f}" width="{mark.width:.1f}" height="{mark.height:.1f}"'
        outline += f' rx="{mark.radius:.1f}"' if mark.form is Form.ROUNDED else ""
    fill = f' fill="{theme[mark.fill]}"' if mark.fill else ""
    return f"<{outline}{fill}{_stroke(mark.stroke, mark.weight, mark.dashed, theme)}/>"


def _stroke(ink: Ink | None, weight: float, dashed: bool, theme: Theme) -> str:
    dashes = ' stroke-dasharray="4 3" stroke-linecap="butt"' if dashed else ""
    return f' stroke="{theme[ink]}" stroke-width="{weight:.3g}"{dashes}' if ink else ""


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
