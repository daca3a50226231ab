"""Messages and progress, floating over the tree so that nothing moves."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from treeviz.gui.document.jobs import Jobs
from treeviz.gui.widgets.controls import label, push, row, set_role

_BRIEFLY = 5_000  # milliseconds
_PATIENCE = 0.15  # seconds of work before its progress is shown


class _Floating(QFrame):
    def __init__(self, over: QWidget, at_bottom: bool):
        super().__init__(over)
        self._over = over
        self._at_bottom = at_bottom
        self.setObjectName("banner")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.text = label(wrap=True)
        self.hide()
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._appear()
        return False

    def _appear(self) -> None:
        room = self._over.width()
        width = min(room - 16, max(400, round(room * 0.42)))  # in a corner, where a tree leaves room
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        top = self._over.height() - height - 8 if self._at_bottom else 8
        self.setGeometry(room - width - 8, top, width, height)
        self.show()


class Banner(_Floating):
    def __init__(self, over: QWidget):
        super().__init__(over, at_bottom=False)
        self._offer: Callable[[], object] = self.hide
        self.offer_button = push("", self._accept)
        self._timer = QTimer(self, singleShot=True, interval=_BRIEFLY)
        self._timer.timeout.connect(self.hide)
        layout = row(self.text, self.offer_button, push("Dismiss", self.hide), margins=(12, 7))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def say(
        self, text: str, role: str = "plain", offer: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        """A `plain` remark goes by itself; a `warning` or an `error` stays until it is dismissed."""
        set_role(self, role)
        self.text.setText(text)
        self.setAccessibleName(text)
        self.offer_button.setVisible(offer is not None)
        if offer:
            self.offer_button.setText(offer[0])
            self._offer = offer[1]
        self._timer.stop()
        if role == "plain":
            self._timer.start()
        self._appear()

    def withdraw(self) -> None:
        """A complaint is out of date once a later change has succeeded."""
        if self.property("role") != "plain" and self.offer_button.isHidden():
            self.hide()

    def _accept(self) -> None:
        self.hide()
        self._offer()


class ProgressBanner(_Floating):
    """Shows the first of `lanes` that is at work."""

    def __init__(self, over: QWidget, lanes: list[Jobs]):
        super().__init__(over, at_bottom=True)
        self._lanes = lanes
        self._since: float | None = None
        self._bar = QProgressBar(textVisible=False)
        self.cancel_button = push("Cancel", self.cancel)
        self.text.setWordWrap(False)
        self.text.setMinimumWidth(110)
        self.setProperty("role", "plain")
        self.setLayout(row(self.text, self._bar, self.cancel_button, margins=(12, 7), spacing=12))
        for lane in lanes:
            lane.changed.connect(self._update)

    def cancel(self) -> None:
        if lane := self._busy_lane():
            lane.cancel(lambda job: job is lane.current)

    def _busy_lane(self) -> Jobs | None:
        return next((lane for lane in self._lanes if lane.current), None)

    def _update(self) -> None:
        lane = self._busy_lane()
        if not lane or not (job := lane.current):
            self._since = None
            return self.hide()
        self._since = self._since or monotonic()
        if monotonic() - self._since >= _PATIENCE:
            self.text.setText(f"{job.stage}…")
            self._bar.setMaximum(0 if job.done is None else 200)
            self._bar.setValue(round(200 * (job.done or 0)))
            self._appear()
        return None
