"""The narration, written below a picture."""

from collections.abc import Iterable

from treeviz.diagram.marks import Box, Text, wrap
from treeviz.diagram.theme import Ink
from treeviz.search.narration import Narration

_NARROWEST = 720
_SMALLEST = 17
_EMS_IN_A_LINE = 58  # a wide picture is shown small, so its caption is set large
_LEADING = 1.35


class Captions:
    """`page` holds the `picture` and the longest of the `narrations`."""

    def __init__(self, picture: Box, narrations: Iterable[Narration]):
        extra = max(0, _NARROWEST - picture.width) / 2
        page = picture._replace(left=picture.left - extra, right=picture.right + extra)
        self._size = size = max(_SMALLEST, round(page.width / _EMS_IN_A_LINE))
        self._left, self._top, self._room = page.left + size, page.bottom + size * 0.7, page.width - 2 * size
        lines = max(len(self._lines(narration)) for narration in narrations)
        self.page = page._replace(bottom=self._top + (lines * _LEADING + 1.2) * size)

    def write(self, narration: Narration, heading: str) -> tuple[Text, ...]:
        size, left, top = self._size, self._left, self._top
        return (
            Text(heading, left, top, round(size * 0.75), Ink.MUTED, flush_left=True),
            *(
                Text(line, left, top + row * _LEADING * size, size, Ink.TEXT, bold, flush_left=True)
                for row, (line, bold) in enumerate(self._lines(narration), 1)
            ),
        )

    def _lines(self, narration: Narration) -> list[tuple[str, bool]]:
        parts = (narration.what, True), (narration.why, False)
        return [(line, bold) for text, bold in parts for line in wrap(text, self._room, self._size, bold)]
