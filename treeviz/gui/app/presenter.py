"""What the main window presents: the search, one of two tabs, or a match. And what it hides from a class."""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial

from PySide6.QtCore import QObject

from treeviz.diagram.style import Annotation
from treeviz.document import Document
from treeviz.gui.app.home import Home
from treeviz.gui.document.controller import Controller
from treeviz.gui.editor.selection import Selection
from treeviz.gui.panels.tabs import Tabs
from treeviz.gui.viewer.pages import Pages
from treeviz.gui.viewer.player import Player
from treeviz.gui.viewer.presentation import GOING_ELSEWHERE, Presentation
from treeviz.gui.widgets.actions import Actions, Command
from treeviz.open_document import Change
from treeviz.search.options import ALGORITHM_NAMES, CONVENTION_NAMES, ORDER_NAMES


class Subject(Enum):
    """Compare and Depth have the titles of their tabs."""

    SEARCH = "Search"
    COMPARE = "Compare"
    DEPTH = "Depth"
    PLAY = "Play"


_CHOICES: dict[str, Iterable[object]] = {
    "algorithm": ALGORITHM_NAMES,
    "convention": CONVENTION_NAMES,
    "order": ORDER_NAMES,
}
_SUBJECTS = "show_search show_compare show_depth show_play"
_OPTIONS = "next_algorithm next_convention next_order algorithm convention order"
_STEPPING = "play next previous first last step_over next_cutoff previous_cutoff"
_CAMERA = "zoom_in zoom_out fit follow unfold"
# For each subject: the commands in the right-click menu, those that only have keys, and a hint.
_OFFERS = {
    Subject.SEARCH: (
        f"{_OPTIONS} - code position hide_leaves ask",
        f"{_STEPPING} {_CAMERA}",
        "→ step  ·  N next example  ·  A algorithm  ·  C code  ·  B blank",
    ),
    Subject.COMPARE: (_OPTIONS, "forward back", "→ next bar  ·  S the search  ·  B blank"),
    Subject.DEPTH: (_OPTIONS, "forward back", "→ deeper  ·  S the search  ·  B blank"),
    Subject.PLAY: ("", "", "→ a best move  ·  ← take back  ·  S the search  ·  B blank"),
}


class Presenter(QObject):
    def __init__(
        self,
        presentation: Presentation,
        controller: Controller,
        player: Player,
        actions: Actions,
        selection: Selection,
        pages: Pages,
        home: Home,
        tabs: Tabs,
    ):
        super().__init__(presentation)
        self._presentation, self._controller, self._player = presentation, controller, player
        self._actions, self._selection = actions, selection
        self._pages, self._home, self._tabs = pages, home, tabs
        self._workspace = controller.workspace
        self._at_home = Subject.SEARCH
        self._with_code, self._with_position = False, True
        selection.changed.connect(lambda: self._workspace.set_editing(selection.editing))
        presentation.changed.connect(self._start_or_stop)
        presentation.entered.connect(self._announce)
        presentation.left_behind.connect(player.pause)
        pages.currentChanged.connect(self._page_changed)
        player.changed.connect(self._show_what_plays)
        self._workspace.subscribe(self._changed)

    @property
    def subject(self) -> Subject:
        return Subject.PLAY if self._pages.activity else self._at_home

    def commands(self) -> dict[str, Command]:
        space = self._workspace

        def presenting(text: str, run: Callable[[], object], *keys: str) -> Command:
            return Command(text, run, keys, lambda: self._presentation.active)

        def subject(text: str, shown: Subject, key: str) -> Command:
            command = presenting(text, partial(self._toggle, shown), key)
            return command._replace(checked=lambda: self.subject is shown)

        return {
            "show_search": subject("The Search", Subject.SEARCH, "S"),
            "show_compare": subject("Compare", Subject.COMPARE, "M"),
            "show_depth": subject("Depth", Subject.DEPTH, "D"),
            "show_play": subject("Play", Subject.PLAY, "G"),
            "next_algorithm": presenting("Next Algorithm", partial(self._cycle, "algorithm"), "A"),
            "next_convention": Command(
                "Next Convention",
                partial(self._cycle, "convention"),
                ("V",),
                lambda: self._presentation.active and space.document.options.prunes,
            ),
            "next_order": presenting("Next Order", partial(self._cycle, "order"), "O"),
            "forward": presenting("Next Bar or Depth", partial(self._go, 1), "Right", "Down", "PgDown"),
            "back": presenting("Previous Bar or Depth", partial(self._go, -1), "Left", "Up", "PgUp"),
            "code": presenting("Show the Pseudocode", self._toggle_code, "C")._replace(
                checked=lambda: self._with_code
            ),
            "position": Command(
                "Show the Position Large",
                self._toggle_position,
                ("L",),
                lambda: self._presentation.active and space.trace.game and not self._with_code,
                lambda: self._with_position,
            ),
            "hide_leaves": Command(
                "&Hide Leaves until Read",
                lambda: self._controller.switch(Annotation.UNREAD),
                ("H",),
                lambda: not space.editing,
                lambda: not space.document.style.shows(Annotation.UNREAD),
            ),
            "ask": Command(
                "&Ask “Cut or Go On?”",
                lambda: space.set_asks(not space.asks),
                ("Q",),
                lambda: space.trace.root.window is not None and not space.editing,
                lambda: space.asks,
            ),
        }

    def _start_or_stop(self) -> None:
        if self._presentation.active:
            self._controller.finish_typing()
            self._selection.stop()
            tab = "" if self._tabs.isHidden() else self._tabs.tabText(self._tabs.currentIndex())
            self._at_home = next((each for each in Subject if each.value == tab), Subject.SEARCH)
            self._with_code = self._workspace.style.shows(Annotation.CODE)
        self._arrange()

    def _arrange(self) -> None:
        active, activity = self._presentation.active, self._pages.activity
        tab = None if self._at_home is Subject.SEARCH else self._at_home.value
        self._home.present(active, self._with_code, self._with_position, tab)
        if activity:
            activity.present(active)
        listed, unlisted, _ = _OFFERS[self.subject]
        own = activity.presented_actions() if activity else []
        self._presentation.offer(f"{GOING_ELSEWHERE} - {_SUBJECTS} - {listed}", unlisted, own)
        (activity or self._home).setFocus()

    def _announce(self) -> None:
        options = self._workspace.document.options
        parts = [self._workspace.title, ALGORITHM_NAMES[options.algorithm]]
        parts += [CONVENTION_NAMES[options.convention]] if options.prunes else []
        parts += [f"Order: {ORDER_NAMES[options.order]}"]
        if self.subject in (Subject.DEPTH, Subject.PLAY):
            parts[1:] = [self.subject.value]
        self._presentation.announce("  ·  ".join(parts), _OFFERS[self.subject][2])

    def _changed(self, change: Change) -> None:
        if not self._presentation.active:
            return
        if Change.OPENED in change:
            self._show(Subject.SEARCH)
        elif Change.DOCUMENT in change and self.subject is Subject.SEARCH:
            self._announce()
        elif change in (Change.STEP, Change.VIEW):
            self._presentation.notice.hide()  # it lies over the narration

    def _page_changed(self) -> None:
        if self._pages.activity:
            self._pages.activity.narration.said.connect(self._presentation.notice.hide)
        if self._presentation.active:
            self._arrange()
            self._announce()

    def _show_what_plays(self) -> None:
        """A click on a bar of Compare plays its search."""
        if self._presentation.active and self._player.playing and self.subject is not Subject.SEARCH:
            self._show(Subject.SEARCH)

    def _toggle(self, subject: Subject) -> None:
        self._player.pause()
        self._show(Subject.SEARCH if subject is self.subject else subject)

    def _show(self, subject: Subject) -> None:
        if subject is Subject.PLAY:
            return self._pages.match_wanted.emit()
        self._at_home = subject
        self._pages.leave()
        return self._page_changed()

    def _toggle_code(self) -> None:
        self._with_code = not self._with_code
        self._arrange()

    def _toggle_position(self) -> None:
        self._with_position = not self._with_position
        self._arrange()

    def _go(self, stride: int) -> None:
        self._presentation.notice.hide()
        self._home.setFocus()
        if self.subject is Subject.DEPTH:
            return self._tabs.depths.levels.stepBy(stride)
        # The bars of the leaves read are the last ones. The others would change the depth, and so the chart.
        now = self._workspace.document.options
        bars = [
            bar
            for bar in self._tabs.compare.view.buttons
            if bar.row.options and bar.row.options.depth == now.depth
        ]
        index = max((index for index, bar in enumerate(bars) if bar.current), default=-1) + stride
        if 0 <= index < len(bars) and (options := bars[index].row.options):
            self._controller.edit("Change of Search", lambda document: document._replace(options=options))
        return None

    def _cycle(self, option: str, stride: int = 1) -> None:
        """A choice that this tree refuses is passed over, or the key could never get beyond it."""
        choices = list(_CHOICES[option])

        def change(document: Document) -> Document:
            index = choices.index(getattr(document.options, option)) + stride
            return document.with_options({option: choices[index % len(choices)]})

        def refused(error: BaseException) -> None:
            self._controller.report(error)
            if stride < len(choices) - 1:
                self._cycle(option, stride + 1)

        def done() -> None:
            if self._presentation.active:
                self._announce()

        self._controller.edit(f"Change of {option.capitalize()}", change, done, refused)
