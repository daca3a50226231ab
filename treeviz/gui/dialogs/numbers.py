"""Asks for a few whole numbers."""

from PySide6.QtWidgets import QWidget

from treeviz.gui.dialogs.form import Form
from treeviz.gui.widgets.controls import spin


class NumbersDialog(Form):
    def __init__(self, parent: QWidget, title: str, remark: str, fields: dict[str, tuple[int, int, int]]):
        """Each field has its first value, its lowest and its highest."""
        super().__init__(parent, title, "OK")
        self.spins = [spin(name, *numbers) for name, numbers in fields.items()]
        for name, field in zip(fields, self.spins, strict=True):
            self.add(f"&{name}", field)
        self.approve(remark)
