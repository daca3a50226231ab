import treeviz


def test_the_dialog_previews_a_sheet_and_says_where_it_wrote(app, tmp_path):
    app.window.commands["quiz"].trigger()
    dialog = app.dialog()

    def preview():
        app.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull())
        return dialog.preview.pixmap().toImage()

    untitled = preview()
    dialog.title.setText("<b>Midterm</b>")
    assert preview() != untitled
    dialog.number.setValue(2)
    dialog.paper.setCurrentText("US Letter")
    dialog.moodle.click()
    dialog.folder.setText(str(tmp_path))
    app.push("Write", dialog)
    assert f"to {tmp_path}, for US Letter" in app.message()
    assert (tmp_path / "moodle.xml").exists()


def test_marking_shows_a_refusal_and_then_the_summary_and_the_unread_rows(app, tmp_path):
    treeviz.quiz(tmp_path, count=1, seed=7, prunes=3)
    app.window.commands["mark"].trigger()
    dialog = app.dialog()
    assert not dialog.ok.isEnabled()
    dialog.folder.setText(str(tmp_path))
    dialog.answers.setText(str(answers := tmp_path / "class.csv"))
    dialog.ok.click()
    app.qtbot.waitUntil(lambda: "no such file" in dialog.message.text())
    answers.write_text("student,problem,value,best_move,skipped\nAl,1,18,C,\nBo,1,<b>,C,\n")
    dialog.ok.click()
    app.qtbot.waitUntil(lambda: "Line 3: not marked: the value “<b>”" in dialog.summary.toPlainText())
    assert "1  no pruning at all" in dialog.summary.toPlainText()
    assert (tmp_path / "class-marks.csv").exists()
    dialog.reject()
