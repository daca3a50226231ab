"""Where each command appears."""

from PySide6.QtWidgets import QMenu, QMenuBar

from treeviz.diagram.style import USUAL, Annotation
from treeviz.gui.editor import NODE_COMMANDS, SUBTREE_COMMANDS
from treeviz.gui.widgets.actions import Actions


def _marks(shown: bool) -> str:
    return " ".join(f"mark_{mark}" for mark in Annotation if USUAL.shows(mark) == shown)


MENUS = {
    "&File": "new uniform examples random - open recent window - save save_as export - close quit",
    "&Edit": "undo redo - cut copy paste paste_values copy_picture",
    "&Node": f"edit - {NODE_COMMANDS} next_kind - left right select - {SUBTREE_COMMANDS}",
    "&Games": "tictactoe connect4 nim checkers own_game - match matrix",
    "&Search": "algorithm convention order - table deepen engine - compare depth table_tab playouts_tab "
    "- play next previous first last - step_over next_cutoff previous_cutoff - speed - vary",
    "&Program": "record record_again - fault searches - check_player",
    "&Class": "present hide_leaves ask - practice quiz mark",
    "S&tyle": f"presets customise open_style save_style - {_marks(shown=True)} - {_marks(shown=False)}",
    "&View": "zoom_in zoom_out fit follow unfold - panel theme",
    "&Help": "keys about",
}


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    select = "select_parent select_child select_left select_right"
    actions.add({"select": actions.fill(QMenu("Selec&t", bar), select.split())})
    for title, names in MENUS.items():
        actions.fill(bar.addMenu(title), names.split())
