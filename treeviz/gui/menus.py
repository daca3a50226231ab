"""Where each command appears."""

from PySide6.QtWidgets import QMenuBar, QWidget

from treeviz.gui.actions import Actions
from treeviz.gui.widgets import button, holding, menu_button, row

MENUS = {
    "&File": "examples tictactoe random - open recent - save save_as export - quit",
    "&Edit": "undo redo - copy_picture",
    "&Search": "algorithm convention - play next previous first last "
    "- step_over next_cutoff previous_cutoff - speed",
    "&View": "zoom_in zoom_out fit follow unfold - panel theme",
    "&Help": "about",
}


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    for title, names in MENUS.items():
        actions.fill(bar.addMenu(title), names.split())


def toolbar(actions: Actions) -> QWidget:
    sources = [button(actions[name]) for name in ("tictactoe", "random", "open")]
    options = [actions.chooser(name) for name in ("algorithm", "convention")]
    examples = menu_button(actions.menu("examples"), "Examples")
    export = button(actions["export"], "primary")
    return holding(row(examples, *sources, None, *options, None, export, margins=(10, 6)), "toolbar")
