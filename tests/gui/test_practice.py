import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT
from treeviz.diagram.blank import answer_box
from treeviz.practice.question import Ask
from treeviz.search.requests import Event
from treeviz.tree.values import show, spell


def practise(app, paper=False):
    app.press("Ctrl+P")
    page = app.window.pages.activity
    app.canvas = page.canvas
    if paper:
        page.way.setFocus()
        app.press("Down")
    app.qtbot.wait(1)
    return page


def words(page):
    return str(page.narration.words)


def on_the_keypad(app, text):
    for key in [text] if "∞" in text else text:
        app.push(key)


def walk(app, page, path):
    app.press(*["Up"] * len(page.mode.cursor), *["Down"] * bool(path))
    for depth, index in enumerate(path, 1):
        app.press(*["Right"] * index, *["Down"] * (depth < len(path)))


SEARCHES = [
    ("[[3, 5], [2, 9]]", {}),
    ("[[3, 5], [2, 9]]", {"algorithm": "minimax"}),
    ("[4, [4, 1, 7]]", {"convention": "strict"}),
    ("[-3, [[1, -2], 6], -7]", {"convention": "fail-hard", "root": "min"}),
    ("[1, chance[0, 2, [5, 8]]]", {}),
]


@pytest.mark.parametrize(("source", "settings"), SEARCHES)
def test_guided_wholly_by_keyboard(launch, source, settings):
    app = launch(source, **settings)
    page = practise(app)
    while question := page.mode.question:
        if question.ask is Ask.NEXT:
            walk(app, page, question.answer)
        elif question.ask is Ask.RESULT:
            app.type({"exact": "", "upper": "<=", "lower": ">="}[question.answer.bound])
            app.type(spell(question.answer.value))
        elif question.ask is Ask.NUMBERS:
            for index, value in enumerate(question.answer):
                app.press(*["Tab"] * bool(index))
                app.type(spell(value))
        app.press("Return" if question.ask is not Ask.CUT else "C" if question.answer else "G")
        assert page.mode.question is not question, words(page)
    assert not page.mode.missed
    assert words(page).startswith("Done")


@pytest.mark.parametrize(("source", "settings"), SEARCHES[3:])
def test_guided_wholly_by_mouse(launch, source, settings):
    app = launch(source, **settings)
    page = practise(app)
    frame = page.canvas.geometry()
    while question := page.mode.question:
        if question.ask is Ask.NEXT:
            app.click_node(*question.answer)
        elif question.ask is Ask.CUT:
            app.push("Cut (C)" if question.answer else "Go On (G)")
        else:
            texts = [question.answer.symbols()] if question.ask is Ask.RESULT else map(show, question.answer)
            for field, text in zip(page.mode.fields.asked, texts, strict=True):
                QTest.mouseClick(field, LEFT)
                on_the_keypad(app, text)
            app.push("Answer")
        assert page.mode.question is not question, words(page)
        assert page.canvas.geometry() == frame
    app.push("Start Again")
    assert page.mode.number == 0


def test_a_wrong_prediction_is_explained_and_can_be_played_and_tried_again(app):
    page = practise(app)
    app.push("Hint")
    assert "left to right" in words(page)
    app.click_node(1)
    assert words(page).startswith("Not quite")
    assert "right to left" in page.mode.cause.text()
    app.push("Play the Search from There")
    assert words(page).startswith("Enter B")
    app.press("Right")
    assert words(page).startswith("Enter D")
    app.press("Space")
    assert page.replay.stepper.playing
    app.press("Esc")
    assert app.window.pages.activity is page
    assert not page.replay.stepper.playing
    app.click_node(0)
    assert (page.mode.number, page.mode.missed, page.mode.cause.text()) == (1, {0}, "")
    app.type("what")
    app.press("Return")
    assert "not a number" in words(page)
    assert page.mode.missed == {0}
    app.type("-inf")
    app.press("Tab", "Tab", "Return")  # on the button
    assert page.mode.number == 2


def test_on_paper_wholly_by_keyboard_failing_and_then_passing(app):
    page = practise(app, paper=True)
    for text in ("5", "6", "5", "2"):
        app.type(text)
        app.press("Return")
    app.type("x")  # G
    app.press("Return")
    app.type("<=2")
    app.press("Return")
    app.type("5")
    app.press("Ctrl+Return")
    assert words(page).startswith("You missed a cutoff at E")
    app.type("x")
    app.press("Ctrl+Return")
    assert "a bound taken for a value" in page.mode.cause.text()
    app.type(">")
    app.press("Ctrl+Return")
    assert words(page).startswith("All correct")


def test_on_paper_wholly_by_mouse(app):
    page = practise(app, paper=True)
    boxes = {(): "5", (0,): "5", (0, 0): "/", (0, 1): "≥6", (1,): "2≤", (1, 0): "27←"}
    for path, text in boxes.items():
        app.click(answer_box(app.figure(*path)).box.centre)
        on_the_keypad(app, text)
    (x, y), (to_x, to_y) = app.figure(0, 1, 1).edge.points
    app.click(((x + to_x) / 2, (y + to_y) / 2))
    app.click_node(1, 1, 0)
    app.click_node(1, 1, 1)
    app.push("Check")
    assert words(page).startswith("The box of D cannot be read")
    app.push("5")
    app.push("Check")
    assert words(page).startswith("All correct")
    app.push("Clear")
    assert not page.mode.texts and not page.mode.struck


def test_the_search_is_played_from_the_mistake_and_the_answers_stay(app):
    page = practise(app, paper=True)
    app.type("5")
    app.push("Check")
    app.push("Play the Search from There")
    assert "β cutoff" in app.texts()
    app.push("Back to My Answers")
    assert page.mode.texts == {(0, 0): "5"}
    app.push("Play the Search from There")
    app.push("Open in the Main View")
    assert app.window.pages.activity is None
    assert app.space.frame.event is Event.CUT


def test_a_tree_too_large_gives_way_to_a_fresh_one(launch):
    app = launch(None, game="tictactoe")
    page = practise(app)
    assert "too large" in words(page)
    first = page.searched
    app.push("New Tree")
    assert page.searched.trace.tree is not first.trace.tree
    assert QApplication.focusWidget() is page.canvas
    app.click_node(1)
    app.push("Play the Search from There")
    fresh = page.searched.document
    app.push("Open in the Main View")
    assert (app.space.document, app.space.step, app.window.pages.activity) == (fresh, 2, None)


def test_the_quiz_dialog_refuses_the_impossible_and_writes_the_rest(app, tmp_path):
    app.window.commands["quiz"].trigger()
    dialog = app.dialog()
    dialog.prunes.setValue(50)
    assert "at most 16 leaves" in dialog.message.text()
    assert not dialog.ok.isEnabled()
    dialog.prunes.setValue(3)
    dialog.number.setValue(2)
    dialog.deep.click()
    dialog.folder.setText(str(tmp_path / "midterm"))
    app.push("Write", dialog)
    assert app.message().startswith("Wrote 2 problems")
    assert (tmp_path / "midterm" / "sheets.pdf").exists()
    app.qtbot.wait(1)
    app.window.commands["quiz"].trigger()
    assert app.dialog().levels.value() == 4


def test_a_bound_typed_over_an_answer_keeps_its_sign_and_esc_asks(launch):
    app = launch("[[3, 5], [2, 9]]")
    app.press("Ctrl+P")
    page = app.window.pages.activity
    page.way.setCurrentIndex(1)
    page.way.activated.emit(1)
    for typed, written in [("6", "6"), (">=6", "≥6"), (">=7", "≥7"), ("<", "≤7"), ("1", "1")]:
        app.type(typed)
        app.press("Right", "Left")
        assert page.mode.texts == {(0,): written}
    app.will_answer("Stay")
    app.press("Esc")
    assert app.window.pages.activity is page
