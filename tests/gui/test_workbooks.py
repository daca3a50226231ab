import openpyxl
import pytest

from tests.gui.test_matrix import MatrixDriver


@pytest.fixture
def choose_workbook(tmp_path):
    def choose(driver, rows):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.create_sheet("Notes").append(["Draft"])
        book.save(tmp_path / "book.xlsx")
        driver.will_choose(tmp_path / "book.xlsx")
        driver.press("Ctrl+O")
        driver.settle()

    return choose


def test_the_main_window_opens_leaves(app, choose_workbook):
    choose_workbook(app, [[3, 7, 5]])
    assert [child.value for child in app.space.document.source.children] == [3, 7, 5]
    assert "“Notes”" in app.message()


def test_the_matrix_window_opens_payoffs(app, qtbot, choose_workbook):
    game = MatrixDriver(app.window.open_matrix(None), qtbot)
    game.activate()
    game.settle()
    choose_workbook(game, [[7, 2], [1, 4]])
    assert game.payoffs == ((7, 2), (1, 4))
    assert "“Notes”" in game.message()
