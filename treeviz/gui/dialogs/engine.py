"""Asks for the numbers of a search. Those of no use to the algorithm are greyed out, with the reason."""

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from treeviz.gui.dialogs.form import Form
from treeviz.gui.document.controller import Controller
from treeviz.gui.widgets.controls import depth_box, sentence, spin, tooltip
from treeviz.search.bounds import Bounds
from treeviz.search.options import EXPLORATION, MOST_PLAYOUTS, PLAYOUTS, SEED
from treeviz.tree.limits import MAX_NODES

_LARGEST_SEED = 2**31 - 1


class EngineDialog(Form):
    def __init__(self, parent: QWidget, controller: Controller):
        super().__init__(parent, "Depth, Budget, Bounds and Playouts", "Search")
        options = controller.workspace.document.options
        self.levels = depth_box(options.depth)
        self.budget = spin("Budget", min(options.budget or 0, MAX_NODES), 0, MAX_NODES)
        self.budget.setSpecialValueText("none")
        self.budget.setSuffix(" calls")
        self.budget.setSingleStep(500)
        self.bounds = QLineEdit(str(options.bounds or ""), placeholderText="LOW..HIGH")
        self.playouts = spin("Playouts", options.playouts or PLAYOUTS, 1, MOST_PLAYOUTS)
        self.playouts.setSingleStep(50)
        self.exploration = QDoubleSpinBox(maximum=1_000, singleStep=0.1)
        self.exploration.setValue(EXPLORATION if options.exploration is None else options.exploration)
        seed = SEED if options.seed is None else options.seed
        self.seed = spin("Seed", max(-_LARGEST_SEED, min(seed, _LARGEST_SEED)), -_LARGEST_SEED, _LARGEST_SEED)
        fields: dict[str, tuple[str, QWidget]] = {
            "depth": ("&Depth", self.levels),
            "budget": ("&Budget", self.budget),
            "bounds": ("B&ounds of the leaves", self.bounds),
            "playouts": ("&Playouts", self.playouts),
            "exploration": ("&Exploration", self.exploration),
            "seed": ("&Seed", self.seed),
        }
        reasons = {option: sentence(cause) for option in fields if (cause := options.why_not(option))}
        for option, (text, field) in fields.items():
            self.add(text, field)
            field.setEnabled(option not in reasons)
            field.setToolTip(tooltip([reasons[option]]) if option in reasons else "")
        self._remark = " ".join(dict.fromkeys(reasons.values()))
        self._given = self._values()
        self.bounds.textChanged.connect(lambda: self.check(self._describe))
        self.accepted.connect(lambda: controller.set_options("Change of Search", **self._changes()))
        self.check(self._describe)

    def _values(self) -> dict[str, object]:
        return {
            "depth": self.levels.value() or None,
            "budget": self.budget.value() or None,
            "bounds": Bounds.parse(text) if (text := self.bounds.text().strip()) else None,
            "playouts": self.playouts.value(),
            "exploration": self.exploration.value(),
            "seed": self.seed.value(),
        }

    def _changes(self) -> dict[str, object]:
        return {option: value for option, value in self._values().items() if value != self._given[option]}

    def _describe(self) -> str:
        self._values()  # which refuses bounds that cannot be read
        return self._remark
