"""The depth limit, the weights of the evaluation, and what a search to each depth finds."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QTreeWidget, QTreeWidgetItem

from treeviz.comparison.depths import DepthResult, by_depth
from treeviz.diagram.theme import Ink
from treeviz.document import Document
from treeviz.games.evaluation import write_weights
from treeviz.games.game import Setup
from treeviz.gui.document.controller import Controller
from treeviz.gui.panels.computed import ComputedPanel
from treeviz.gui.widgets.appearance import Appearance, font
from treeviz.gui.widgets.controls import column, depth_box, label
from treeviz.tree.errors import TreevizError
from treeviz.tree.values import parse_value, show, spell

_NO_ESTIMATES = "To stop early, inner nodes need estimates: select one in the editor and press V."


class DepthPanel(ComputedPanel[DepthResult]):
    def __init__(self, controller: Controller, appearance: Appearance):
        super().__init__(controller)
        self._appearance = appearance
        self.levels = depth_box(None)
        self.levels.setKeyboardTracking(False)  # or 12 would be 1 first
        self.levels.valueChanged.connect(self._set_depth)
        self.weights: dict[str, QLineEdit] = {}
        self._form = QFormLayout()
        self._form.setVerticalSpacing(4)
        self._form.addRow("Depth", self.levels)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Depth", "Value", "Best move"])
        self.table.setAccessibleName("Value and best move by depth")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.table.setMinimumHeight(60)
        self.table.itemClicked.connect(lambda item: self.levels.setValue(int(item.text(0))))
        self.message.setFont(font(13))
        self.message.setFixedHeight(68)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self._form, self.table, self.message, margins=(12, 6)))

    def compute(self, document: Document) -> Iterator[list[DepthResult]]:
        yield by_depth(document)

    def show_rows(self, rows: list[DepthResult], complete: bool) -> None:
        self._show_fields()
        self.table.clear()
        trace = self.workspace.trace
        for depth, value, move, cost in rows:
            item = QTreeWidgetItem([str(depth), show(value), f"{move or 'none'}"])
            if cost:
                item.setText(2, f"{move}, loses {show(cost)}")
                item.setForeground(2, self._appearance[Ink.CUT])
            if depth == (trace.options.depth or (not trace.game and trace.height)):
                for index in range(3):
                    item.setBackground(index, self._appearance[Ink.HALO])
            self.table.addTopLevelItem(item)
        for index in range(2):
            self.table.resizeColumnToContents(index)
        if rows and len(rows) < min(2, rows[-1].depth):
            self.say(_NO_ESTIMATES)
        elif rows:
            unused = " Weights count only under a depth limit." * bool(
                self.weights and not trace.options.depth
            )
            self.say(
                f"Each move is judged by the search to depth {rows[-1].depth}. Click a row to see it.{unused}"
            )

    def _show_fields(self) -> None:
        trace = self.workspace.trace
        if not self.controller.searching.current:  # or it would undo a newer choice
            self.levels.blockSignals(True)
            self.levels.setValue(trace.options.depth or 0)
            self.levels.blockSignals(False)
        weights = trace.evaluation.weights if trace.evaluation else {}
        if list(weights) != list(self.weights):
            for field in self.weights.values():
                self._form.removeRow(field)
            self.weights = {name: self._field(name) for name in weights}
        for name, field in self.weights.items():
            if not field.hasFocus() or not field.isModified():
                field.setText(spell(weights[name]))

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        field.setFixedWidth(self.levels.width())
        field.setAccessibleName(f"Weight of {name}")
        field.textEdited.connect(self._set_weights)
        self._form.addRow(label(f"Weight of {name}"), field)
        return field

    def _set_depth(self, depth: int) -> None:
        def change(document: Document) -> Document:
            return document.with_options({"depth": depth or None})

        # A number that is refused stays, so that the arrows can go on past it.
        self.controller.edit("Change of Depth", change, self.revise, self.refuse, replaces=True)

    def _set_weights(self) -> None:
        try:
            text = write_weights({name: parse_value(field.text()) for name, field in self.weights.items()})
        except TreevizError as error:
            return self.refuse(error)

        def change(document: Document) -> Document:
            assert isinstance(document.source, Setup)
            return document._replace(source=document.source._replace(weights=text))

        return self.controller.edit(
            "Change of Weights", change, self.revise, self.refuse, merge=True, replaces=True
        )
