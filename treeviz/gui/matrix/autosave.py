"""A copy of an unsaved game, which a later start offers back if this window never closed."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, QTimer

from treeviz.formats import matrices
from treeviz.gui.document.draft import DELAY, Draft
from treeviz.gui.matrix.session import Session
from treeviz.tree.errors import TreevizError


class Autosave(QObject):
    def __init__(self, session: Session, settings: QSettings):
        super().__init__(session)
        self._session = session
        self._draft = Draft.new(settings)
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._save)
        session.changed.connect(lambda: None if self._timer.isActive() else self._timer.start())

    def recover(self, draft: Draft) -> None:
        title, path, _ = draft.origin()
        self._session.open(matrices.read_file(draft.file), title, path, saved=False)
        self._draft = draft

    def stop(self) -> None:
        self._timer.stop()
        self._draft.discard()

    def _save(self) -> None:
        session = self._session
        try:
            if session.modified:
                self._draft.write(
                    partial(matrices.write_file, session.matrix), session.title, session.path, ""
                )
            else:
                self._draft.discard()
        except TreevizError as error:
            session.failed.emit(TreevizError(f"autosave failed, so save your work yourself: {error}"))
