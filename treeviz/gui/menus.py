"""Where each command appears."""

from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from treeviz.gui.actions import Actions
from treeviz.gui.widgets import button, holding, menu_button, row

_NODE = "add_child add_sibling delete - value name move probability kind"
_MANY = "swap level randomise make_root"
NODE_MENU = f"{_NODE} - cut copy paste paste_values - {_MANY}"
_GAMES = "tictactoe nim checkers own_game - match matrix"
MENUS = {
    "&File": "new uniform examples random - open recent window - save save_as export - close quit",
    "&Edit": "undo redo - cut copy paste paste_values copy_picture - edit",
    "&Node": f"{_NODE} next_kind - left right select - {_MANY}",
    "&Games": _GAMES,
    "&Search": "algorithm convention order compare depth - play next previous first last "
    "- step_over next_cutoff previous_cutoff - speed",
    "&Class": "present veil ask - practice quiz",
    "&View": "zoom_in zoom_out fit follow unfold - panel theme",
    "&Help": "keys about",
}


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    select = "select_parent select_child select_left select_right"
    actions.add({"select": actions.fill(QMenu("Selec&t", bar), select.split())})
    for title, names in MENUS.items():
        actions.fill(bar.addMenu(title), names.split())


def toolbar(actions: Actions) -> QWidget:
    examples = menu_button(actions.menu("examples"), "Examples")
    sources = [button(actions[name]) for name in ("random", "open", "edit")]
    options = [
        actions.chooser("algorithm"),
        actions.chooser("convention"),
        actions.chooser("order", "Order: "),
    ]
    games = menu_button(actions.fill(QMenu(examples), _GAMES.split()), "Games")
    uses = [button(actions["practice"]), button(actions["present"]), button(actions["export"], "primary")]
    return holding(
        row(examples, games, *sources, None, *options, None, *uses, margins=(10, 6), spacing=4), "toolbar"
    )
