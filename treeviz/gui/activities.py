"""The commands that begin an activity on the open document."""

from treeviz.gui.actions import Command
from treeviz.gui.activity import Pages
from treeviz.gui.controller import Controller
from treeviz.gui.files import Files
from treeviz.gui.style import Appearance
from treeviz.tree.node import first_player


class Activities:
    def __init__(self, pages: Pages, controller: Controller, appearance: Appearance, files: Files):
        self._pages = pages
        self._controller = controller
        self._appearance = appearance
        self._files = files

    def commands(self) -> dict[str, Command]:
        return {"match": Command("&Play Against the Search", self._match, ("Ctrl+G",))}

    def _match(self) -> None:
        from treeviz.gui.match.page import MatchPage
        from treeviz.match import Match

        space = self._controller.workspace
        self._controller.prepare(
            lambda: Match.begin(space.document, first_player(space.trace.tree)),
            lambda match: self._pages.begin(MatchPage(match, self._appearance)),
        )
