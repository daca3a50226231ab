"""The window for matrix games: it puts the parts together."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from treeviz.document import Document
from treeviz.gui.document.banner import Banner, ProgressBanner
from treeviz.gui.document.jobs import Jobs
from treeviz.gui.matrix.autosave import Autosave
from treeviz.gui.matrix.editing import Editing
from treeviz.gui.matrix.examples import EXAMPLES
from treeviz.gui.matrix.files import Files
from treeviz.gui.matrix.session import Session
from treeviz.gui.matrix.table import Table
from treeviz.gui.matrix.views import PlotView, StepBar
from treeviz.gui.widgets.actions import Actions, Command, Keys
from treeviz.gui.widgets.controls import button, column, holding, label, menu_button, row, sentence
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import MAX, MIN, Kind

if TYPE_CHECKING:
    from treeviz.gui.app.window import MainWindow

_SHAPE = "add_row remove_row rename_row - add_column remove_column rename_column"
_MENUS = {
    "&File": "new examples open - save save_as export - close",
    "&Edit": f"undo redo - copy paste clear solution - {_SHAPE}",
    "&Game": "next previous first last - max_first min_first",
}
_HINT = (
    "Type or paste into a cell. Double-click a name to change it. Esc gives the arrow keys back to the steps."
)


class MatrixWindow(QMainWindow):
    def __init__(self, main_window: "MainWindow", path: Path | None = None):
        super().__init__(main_window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._main = main_window
        self._unopened = path
        appearance = main_window.appearance
        title, matrix = next(iter(EXAMPLES.items()))
        self.session = session = Session(self, matrix, title)
        self.jobs = Jobs(self)  # reading and exporting, which an edit must not cancel
        self.commands = Actions(self)
        self.table = Table(session, appearance)
        self.plot = PlotView(session, appearance)
        self.steps = StepBar(session, self.commands, appearance)
        hint = label(_HINT, "muted", wrap=True)
        both = row(self.table, self.plot)
        both.setStretch(1, 5)
        stage = holding(column(both, hint, margins=(16, 8)), "strip")
        self.banner = Banner(stage)
        self.progress = ProgressBanner(stage, [self.jobs, session.solving])
        self.files = Files(self, session, self.jobs, self.banner, main_window.settings)
        self.autosave = Autosave(session, main_window.settings)
        self._editing = Editing(session, self.table.payoffs, self.jobs)
        for commands in (self.files.commands(), self._editing.commands(), self._own_commands()):
            self.commands.add({name: self._after_typing(each) for name, each in commands.items()})
        self._lay_out(stage)

        session.changed.connect(self._changed)
        session.opened.connect(self._leave_table)
        session.failed.connect(self._report)
        self.jobs.warned.connect(lambda message: self.banner.say(sentence(message), "warning"))
        self.table.payoffs.left.connect(self._leave_table)
        main_window.installEventFilter(self)
        self.setAcceptDrops(True)
        self._shown = session.matrix
        session.changed.emit()
        self._leave_table()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The main window takes this one with it, so it may close only if this one may."""
        if event.type() == QEvent.Type.Close and self.isVisible() and not self.close():
            event.ignore()
            return True
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.table.payoffs.finish_typing()
        event.setAccepted(self.files.may_give_up())
        if event.isAccepted():
            self.session.solving.cancel()
            self.jobs.cancel()
            self.autosave.stop()

    def showEvent(self, event: QShowEvent) -> None:
        # Or Windows would keep this window on top of the tree that it opens.
        self.windowHandle().setTransientParent(None)  # type: ignore[arg-type]
        path, self._unopened = self._unopened, None
        if path:  # not before, since a message is placed by the size of the window
            self.files.open(path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.steps.narration.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.open(Path(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())))

    def _own_commands(self) -> dict[str, Command]:
        return {
            "close": Command("&Close", self.close, (Keys.Close,)),
            "max_first": Command("As a Tree, M&AX First", partial(self._as_tree, MAX), short="MAX first"),
            "min_first": Command("As a Tree, M&IN First", partial(self._as_tree, MIN), short="MIN first"),
        }

    def _after_typing(self, command: Command | QMenu) -> Command | QMenu:
        """A number that is still in its field belongs to the game that the command works on."""
        if isinstance(command, QMenu):
            command.aboutToShow.connect(self.table.payoffs.finish_typing)
            return command

        def run() -> None:
            self.table.payoffs.finish_typing()
            if command.enabled is None or command.enabled():
                command.run()

        return command._replace(run=run)

    def _lay_out(self, stage: QWidget) -> None:
        actions = self.commands
        for title, names in _MENUS.items():
            actions.fill(self.menuBar().addMenu(title), names.split())
        menu = actions.fill(QMenu(self), f"copy paste clear - {_SHAPE}".split())
        self.table.payoffs.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.payoffs.addActions(menu.actions())
        shape = ("add_row", "remove_row", "add_column", "remove_column")
        toolbar = row(
            menu_button(actions.menu("examples"), "Examples"),
            *(button(actions[name]) for name in ("open", "save")),
            None,
            *(button(actions[name]) for name in shape),
            None,
            label("As a tree:", "muted"),
            *(button(actions[name], "choice") for name in ("max_first", "min_first")),
            12,
            button(actions["export"], "choice"),
            margins=(10, 6),
        )
        parts = column(holding(toolbar, "toolbar"), stage, self.steps.narration, self.steps, spacing=0)
        parts.setStretch(1, 1)
        self.setCentralWidget(holding(parts))
        self.resize((self.screen().availableSize() - QSize(60, 60)).boundedTo(QSize(1200, 740)))

    def _leave_table(self) -> None:
        self.table.payoffs.selectionModel().clear()
        self.steps.narration.setFocus()

    def _changed(self) -> None:
        session = self.session
        self.setWindowTitle(f"{session.title.replace('[*]', '')}[*] – matrix game – treeviz")
        self.setWindowModified(session.modified)
        if session.matrix is not self._shown:  # and not merely solved, which must leave a warning be
            self._shown = session.matrix
            self.banner.withdraw()
        self.commands.refresh()

    def _report(self, error: BaseException) -> None:
        if not isinstance(error, TreevizError):
            raise error
        self.banner.say(sentence(error), "error")

    def _as_tree(self, first: Kind) -> None:
        main, tree = self._main, self.session.matrix.tree(first)
        options = {"convention": main.workspace.document.options.convention}  # the course's own
        main.setWindowState(main.windowState() & ~Qt.WindowState.WindowMinimized)
        main.raise_()
        main.activateWindow()
        title = f"{Path(self.session.title).stem}, {first.name} first"
        main.files.replace(lambda: Document(tree).with_options(options), title)
