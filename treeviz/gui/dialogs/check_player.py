"""Asks which function of the user's program is the player."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from treeviz.gui.dialogs.form import Form


class CheckPlayerDialog(Form):
    def __init__(self, parent: QWidget, program: Path, player: str):
        super().__init__(parent, f"Check {program.name}", "Check")
        self.player = QLineEdit(player)
        self.add("&Player", self.player)
        self.player.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.approve(
            "The function or method that returns a move for a state. It is asked at every position of your "
            "game, and the smallest one where it goes wrong is opened."
        )
