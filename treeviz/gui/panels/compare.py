"""Charts of what pruning saves, and of the depth that it buys. A bar is a button that plays its search."""

from collections.abc import Hashable, Iterator, Sequence

from treeviz.comparison.chart import Chart
from treeviz.comparison.orders import LeavesRead, by_order, remarks
from treeviz.comparison.reach import Reach, by_reach
from treeviz.document import Document
from treeviz.gui.document.controller import Controller
from treeviz.gui.panels.computed import ComputedPanel
from treeviz.gui.viewer.player import Player
from treeviz.gui.widgets.appearance import Appearance
from treeviz.gui.widgets.controls import column
from treeviz.search.options import Options
from treeviz.tree.values import count

_ROOM_FOR_A_GAME = 340  # its bars come in one by one, and should not shrink as they do


class ComparePanel(ComputedPanel[LeavesRead | Reach]):
    def __init__(self, controller: Controller, player: Player, appearance: Appearance):
        super().__init__(controller, appearance)
        self._player = player
        self._depths_of: tuple[object, list[Reach]] = None, []
        self.setLayout(column(self.view, self.foot, spacing=0))

    def depends_on(self, document: Document) -> Hashable:
        """Not on the algorithm or the order, so that the charts stay while their searches are played."""
        return document.source, document.options.convention, document.options.depth

    def compute(self, document: Document) -> Iterator[Sequence[LeavesRead | Reach]]:
        # A click on a bar of depth changes the document's depth, and must not change that chart.
        source, shown = self._depths_of
        clicked = source == document.source and any(row.options == document.options for row in shown)
        yield from ([row] for row in (shown if clicked else by_reach(document)))
        yield from ([row] for row in by_order(document))

    def show_rows(self, rows: list[LeavesRead | Reach], complete: bool) -> None:
        depths = [row for row in rows if isinstance(row, Reach)]
        leaves = [row for row in rows if isinstance(row, LeavesRead)]
        if leaves:  # which come after all the depths
            self._depths_of = self.workspace.document.source, depths
        trace = self.workspace.trace
        chart = Chart(depths, leaves, trace.height, remarks(leaves) if complete else "")
        self.view.show_summary(chart, _ROOM_FOR_A_GAME if trace.game else 0)
        for button, row in zip(self.view.buttons, rows, strict=True):
            button.setToolTip(f"That takes {count(row.calls, 'call')}." if isinstance(row, Reach) else "")
        if complete:
            self.say("Click a bar to play that search.")

    def is_open(self, options: Options) -> bool:
        """The order makes no difference to a search that does not prune."""
        now = self.workspace.document.options
        return now == (options if options.prunes else options._replace(order=now.order))

    def choose(self, options: Options) -> None:
        def play() -> None:
            self._player.go(0)
            self._player.toggle()

        self.controller.edit("Change of Search", lambda document: document._replace(options=options), play)
