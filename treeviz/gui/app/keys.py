"""Lists every key, from the commands themselves."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from treeviz.gui.app.menus import MENUS, commands_in
from treeviz.gui.match.page import PRESENTING_KEYS
from treeviz.gui.widgets.actions import Actions, key_name
from treeviz.gui.widgets.controls import column

_GROUPS = {
    "&Search": MENUS["&Search"],  # first, because these keys are used most
    **MENUS,
    "While presenting": "next_example previous_example next_window previous_window next_algorithm "
    "next_convention next_order show_search show_compare show_depth show_play forward back code position "
    "switch_table switch_deepen show_table show_playouts other_chart blank stop_presenting",
}


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, actions: Actions):
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table = QTreeWidget()
        self.table.setAccessibleName("Keys")
        self.table.setHeaderLabels(["Command", "Keys"])
        for title in _GROUPS:
            group = QTreeWidgetItem([title.replace("&", "")])
            for action in (actions[name] for name in commands_in(_GROUPS[title])):
                if keys := [key_name(key) for key in action.shortcuts() if _is_common(key)]:
                    group.addChild(QTreeWidgetItem([action.text().replace("&", ""), "  or  ".join(keys[:3])]))
            self.table.addTopLevelItem(group)
        playing = QTreeWidgetItem(["While presenting Play"])
        for text, names in PRESENTING_KEYS.items():
            playing.addChild(QTreeWidgetItem([text, "  or  ".join(names)]))
        self.table.addTopLevelItem(playing)
        self.table.expandAll()
        self.table.resizeColumnToContents(0)
        self.setLayout(column(self.table, margins=(12, 12)))
        self.resize(560, 560)


def _is_common(keys: QKeySequence) -> bool:
    """Qt's standard keys include some that few keyboards have, such as F16 or Save."""
    return bool(keys[0].key() <= Qt.Key.Key_F12)  # type: ignore[index]
