"""The editing mode, and the commands that make or change a whole tree."""

from collections.abc import Callable
from random import choices

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from treeviz.diagram.lookup import figure_at
from treeviz.diagram.marks import Point
from treeviz.document import Document
from treeviz.games.game import Setup
from treeviz.gui.document.controller import Controller
from treeviz.gui.document.tree_storage import TreeStorage
from treeviz.gui.editor.clipboard import Clipboard
from treeviz.gui.editor.corner import Corner
from treeviz.gui.editor.field import Field
from treeviz.gui.editor.selection import Selection
from treeviz.gui.editor.structure import Structure
from treeviz.gui.editor.tool import EditTool
from treeviz.gui.panels.tabs import Tabs
from treeviz.gui.viewer.stage import Stage
from treeviz.gui.widgets.actions import Actions, Choice, Command, Keys
from treeviz.tree import bulk, edits
from treeviz.tree.build import random_tree
from treeviz.tree.limits import MAX_HEIGHT, MAX_NODES
from treeviz.tree.node import LEAF, Blank, Node, Path, payoffs_in, rebuild
from treeviz.tree.payoffs import MOST_PLAYERS, as_value, with_players

HINT = (
    "Click a leaf, type 2 or m=2, then Tab  ·  C child  ·  S sibling  ·  N name, "
    "then Tab  ·  Del  ·  arrows select"
)
_LARGEST = 1_000_000_000


class Editor:
    def __init__(
        self,
        window: QWidget,
        stage: Stage,
        controller: Controller,
        files: TreeStorage,
        actions: Actions,
        tabs: Tabs,
    ):
        self._window = window
        self._stage = stage
        self._files = files
        self.selection = Selection(stage.canvas, controller)
        self._tabs = tabs
        self._corner = Corner(self.selection, self._show_text)
        self.field = Field(self.selection)
        self._tool = EditTool(self.selection, self.field, stage.explorer, actions)
        self.selection.changed.connect(self._switch_tool)
        self._actions, self._refreshed = actions, (False, self.selection.path)
        self.selection.changed.connect(self._refresh)
        stage.canvas.menu_requested.connect(self._show_menu)

    def commands(self) -> dict[str, Command | Choice | QMenu]:
        at = self.selection
        return {
            "new": Command("&New Tree", lambda: self._new(1, 2), (Keys.New,)),
            "uniform": Command("New &Uniform Tree…", self._uniform, ("Ctrl+Shift+N",)),
            "level": Command("C&hildren for This Level…", self._level, ("L",), lambda: at.ready),
            "randomise": Command("R&andomise the Leaves…", self._randomise, ("R",), lambda: at.ready),
            "make_root": Command(
                "Make This the R&oot", lambda: self._make_root(at.path), ("O",), lambda: at.ready and at.path
            ),
            "payoffs": Command("Pa&yoffs for Each Player…", self._payoffs, (), lambda: at.ready),
            **Structure(at, self.field).commands(),
            **Clipboard(at, self._files).commands(),
        }

    def _refresh(self) -> None:
        """After a change of the tree alone, the window has done so already."""
        if (now := (self.selection.editing, self.selection.path)) != self._refreshed:
            self._refreshed = now
            self._actions.refresh()

    def _switch_tool(self) -> None:
        if self.selection.editing or self._stage.canvas.tool is self._tool:
            self._stage.use(self._tool if self.selection.editing else None, HINT)

    def _show_text(self) -> None:
        self._tabs.bring_up("text")
        self._tabs.text.editor.setFocus()

    def _show_menu(self, point: Point | None, where: QPoint) -> None:
        if self.selection.editing:
            return self._tool.menu(point, where)
        canvas = self._stage.canvas
        figure = figure_at(canvas.scene, point) if point else None
        path = figure.path if figure else self.selection.workspace.frame.place.path
        menu = QMenu(canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Edit Here", lambda: self._edit_at(path))
        menu.addAction("Make This the Root", lambda: self._make_root(path))
        return menu.popup(where)

    def _edit_at(self, path: Path) -> None:
        at = self.selection
        at.start(path, lambda: None if at.node.children else self.field.ask_for_value())

    def _new(self, depth: int, branching: int) -> None:
        def make() -> Document:
            zeros = random_tree(depth, (branching, branching), (0, 0), seed=0)
            return Document(
                rebuild(zeros, lambda node, below: node.replace(children=below) if below else Blank(LEAF))
            )

        self._files.replace(make, "Untitled", self.selection.start)

    def _uniform(self) -> None:
        fields = {"Depth": (2, 1, MAX_HEIGHT), "Branching": (3, 1, MAX_NODES)}
        self._ask(
            "Uniform Tree", "Then type the values of the leaves, with Tab between them.", fields, self._new
        )

    def _level(self) -> None:
        depth = len(self.selection.path)

        def change(children: int) -> None:
            self.selection.apply(
                "Children for a Level", lambda tree: bulk.with_level_branching(tree, depth, children)
            )

        fields = {"Children": (len(self.selection.node.children) or 2, 0, MAX_NODES)}
        self._ask(
            "Children for This Level", "Every node in the selected node's row gets this many.", fields, change
        )

    def _randomise(self) -> None:
        path = self.selection.path if self.selection.node.children else ()

        def change(low: int, high: int) -> None:
            def randomise(tree: Node) -> Node:
                node, values = tree.at(path), range(min(low, high), max(low, high) + 1)
                players = payoffs_in(tree)
                new = (
                    [as_value(choices(values, k=players)) for _ in range(node.leaves)]
                    if players
                    else choices(values, k=node.leaves)
                )
                return edits.replace(tree, path, bulk.with_values(node, new))

            self.selection.apply("Randomise", randomise)

        fields = {"Lowest": (0, -_LARGEST, _LARGEST), "Highest": (20, -_LARGEST, _LARGEST)}
        which = "The leaves below the selected node" if path else "All the leaves"
        self._ask("Randomise the Leaves", f"{which} get new values.", fields, change)

    def _payoffs(self) -> None:
        def change(payoffs: int) -> None:
            self.selection.apply("Payoffs", lambda tree: with_players(tree, payoffs if payoffs > 1 else None))

        fields = {"Payoffs": (self.selection.players or 3, 1, MOST_PLAYERS)}
        remark = "Each leaf gets one for each player, and the players take turns. With 1, MAX plays MIN."
        self._ask("Payoffs for Each Player", remark, fields, change)

    def _make_root(self, path: Path) -> None:
        at = self.selection
        node, game = at.tree.at(path), at.workspace.trace.game

        def change(document: Document) -> Document:
            source = document.source
            if game and isinstance(source, Setup) and (setup := game.restart(source, node.position)):
                return document._replace(source=setup)
            if at.as_written:
                return document._replace(source=node)
            return document.with_tree(bulk.editable(node) if game else node)

        at.controller.edit("Make Root", change, lambda: at.select(()))

    def _ask(
        self, title: str, remark: str, fields: dict[str, tuple[int, int, int]], then: Callable[..., object]
    ) -> None:
        from treeviz.gui.dialogs.numbers import NumbersDialog

        dialog = NumbersDialog(self._window, title, remark, fields)
        dialog.accepted.connect(lambda: then(*(field.value() for field in dialog.spins)))
        dialog.open()
