"""Bar charts of the depth that pruning buys, and of the leaves that it saves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treeviz.comparison.orders import LeavesRead, by_order, remarks
from treeviz.comparison.reach import Reach, by_reach
from treeviz.comparison.sheet import MARGIN, SIZE, Sheet
from treeviz.diagram.marks import Form, Shape, Text, text_width
from treeviz.diagram.theme import Ink
from treeviz.document import Document
from treeviz.search.options import Options
from treeviz.tree.values import count

_WIDE = 600  # from here on, a bar lies beside its title and not below it
_TITLES = 270
_FIGURES = text_width("10,000,000", SIZE, bold=True)


class Chart(NamedTuple):
    """`height` is the tree's, which is as deep as a search to the end is drawn."""

    reaches: Sequence[Reach]
    orders: Sequence[LeavesRead]
    height: int
    note: str

    @staticmethod
    def of(document: Document) -> "Chart":
        height, orders = document.search().height, [*by_order(document)]
        return Chart([*by_reach(document)], orders, height, remarks(orders))

    @property
    def widths(self) -> tuple[float, float]:
        return 300, 640

    def sheet(self, width: float) -> Sheet:
        sheet = Sheet(width)
        if self.reaches:
            sheet.add_heading(f"Depth reached on {count(self.reaches[0].budget, 'call')}")
            end = max(self.height, *((row.options.depth or 0) + 1 for row in self.reaches))
            plies = [end if row.options.depth is None else row.options.depth for row in self.reaches]
            for (title, options, *_), depth in zip(self.reaches, plies, strict=True):
                figure = "the end" if options.depth is None else count(depth, "ply", "plies")
                _add_bar(sheet, title, figure, options, depth / max(1, *plies))
        if self.orders:
            sheet.add_heading("Leaves read")
            most = max(row.leaves for row in self.orders)
            for row in self.orders:
                _add_bar(sheet, row.title, f"{row.leaves:,}", row.options, row.leaves / most)
        sheet.add_note(self.note)
        return sheet

    def records(self) -> Iterator[Sequence[object]]:
        yield "search", "leaves_read", "depth_reached", "nodes_visited", "budget"
        yield from ((row.title, row.leaves, None, None, None) for row in self.orders)
        for title, options, calls, budget in self.reaches:
            yield title, None, "the end" if options.depth is None else options.depth, calls, budget


def _add_bar(sheet: Sheet, title: str, figure: str, options: Options | None, share: float) -> None:
    """The theoretical one stays hollow."""
    top, wide = sheet.bottom, sheet.width >= _WIDE
    height, left, title_y, y = (25, _TITLES, 12.5, 12.5) if wide else (35, MARGIN, 10, 25.5)
    room = (_TITLES if wide else sheet.width) - 1.5 * MARGIN
    size = round(min(SIZE, room / text_width(title, 1)), 1)
    length = max(1, (sheet.width - left - _FIGURES - MARGIN) * share)
    fill = Ink.ACCENT if options else None
    sheet.add_row(
        title,
        figure,
        options,
        height,
        Text(title, MARGIN, top + title_y, size, Ink.TEXT, flush_left=True),
        Shape(Form.RECTANGLE, left + length / 2, top + y, length, 14 if wide else 9, fill, Ink.ACCENT, 1.2),
        Text(figure, left + length + 6, top + y, SIZE, Ink.TEXT, bold=True, flush_left=True),
    )
