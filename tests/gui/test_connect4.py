from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.test_lesson import begin_match, click_cell, generate


def test_discs_are_dropped_by_clicks_and_taken_back(app):
    app.window.commands["connect4"].trigger()
    dialog = app.dialog()
    for cell in [(0, 3), (5, 3), (2, 4), (2, 0)]:
        click_cell(dialog.board, cell)
    app.push("Take Back", dialog)
    generate(app, dialog)
    assert app.space.document.source.position == "445"


def test_a_click_anywhere_plays_the_column_and_the_opponent_can_be_changed(launch):
    app = launch(None, game="connect4", depth=2)
    page = begin_match(app)
    QTest.keyClick(page.opponent, Qt.Key.Key_End)
    QTest.keyClick(page.opponent, Qt.Key.Key_Up)
    click_cell(page.view.widget, (0, 2))
    app.qtbot.waitUntil(lambda: len(page.match.turns) == 2)
    assert page.match.turns[0].move == "3" and "ran 200 playouts" in page.narration.words.what
