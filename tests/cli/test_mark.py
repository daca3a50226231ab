import csv
from pathlib import Path

import openpyxl
import pytest

from treeviz.cli import main

HEADER = "student,problem,value,best_move,skipped\n"
RIGHT = "L5 L14 L15 L16"  # with 18 and C, in the first problem; J has the last three


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    assert main(["quiz", "--count", "2", "--seed", "7", "--prunes", "3", "-o", str(folder)]) == 0
    return folder


@pytest.fixture
def mark(quiz, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def mark(text, status=0, folder=quiz, answers="answers.csv", output="marks.csv"):
        if text is not None:
            Path(answers).write_text(text, "utf-8")
        capsys.readouterr()
        assert main(["mark", str(folder), answers, "-o", output]) == status
        mark.out, mark.err = capsys.readouterr()
        return [] if status else list(csv.DictReader(Path(output).read_text("utf-8-sig").splitlines()))

    return mark


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}Ann,01,18,C,{RIGHT}",
        f"{HEADER}Ann,Problem 1,v = 18.0,a -> c,l16;l5/l14 # l15",
        f"{HEADER}Ann,1,18,to C,L5,L14,L15,L16",
        f'{HEADER}Ann,1,18,C,"L5\nL14, L15 and L16"',
        f"{HEADER}Ann,1,18,C,L5 L14–L16",
        f"{HEADER}Ann,1,18,C,L5-L14-L15-L16",
        f"{HEADER}Ann,1,18,C,L5L14L15L16",
        f"{HEADER}Ann,1,18,C (18),L5 L14 through L16",
        f"{HEADER}Ann,1,18,A → C → H,L5 L14..L16",
        f"{HEADER}Ann,1,18,C,L5 J",
        "Midterm, 2026\n\nSKIPPED;Best Move;Note;Value;Problem;Student ID\nL5,L14,L15,L16;c;late;18,0;1;Ann",
        "skipped,note,student,problem,value,best move\nL5,L14,L15,L16,,Ann,1,18,C",
        f"{HEADER}Ann,1,18,C,{RIGHT}".replace(",", "\t"),
    ],
)
def test_a_right_answer_is_right_however_it_is_written(mark, text):
    assert (
        mark(text)[0].items()
        >= {"student": "Ann", "points": "10", "out_of": "10", "comment": "Right."}.items()
    )
    assert not mark.err


def test_a_workbook_is_marked(mark):
    book = openpyxl.Workbook()
    book.active.append(HEADER.strip().split(","))
    book.active.append(["007", 1, 18, "C", RIGHT.replace(" ", ", ")])
    book.save("answers.xlsx")
    assert [(row["student"], row["points"]) for row in mark(None, answers="answers.xlsx")] == [("007", "10")]


@pytest.mark.parametrize(
    ("answer", "points", "comment"),
    [
        ("18,C,none", 5, "Likely cause: no pruning at all."),
        ("18,C,L14 L15 L16", 8, "Skipped, but not listed: L5."),
        (f"17,C,{RIGHT}", 7, "The value is 18, not 17."),
        (f"18,,{RIGHT}", 8, "to C, and none was given"),
        ("18,C,L1-L16", 6, "Listed, but read: L1 L2"),
        (",,", 0, "No answer"),
    ],
)
def test_partial_credit(mark, answer, points, comment):
    (row,) = mark(f"{HEADER}Ann,1,{answer}")
    assert int(row["points"]) == points
    assert comment in row["comment"]


def test_the_summary_lists_the_commonest_mistake_first(mark):
    mark(f"{HEADER}Al,1,17,C,{RIGHT}\nBo,1,18,C,\nCy,1,18,C,-\nDi,1,18,C,{RIGHT}")
    assert "Mean: 6.8 of 10 points. Wholly right: 1.\nCommonest mistakes:\n     2  no pruning" in mark.out


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,3,18,C,L5", "no problem “3”"),
        ("Bo,1,lots,C,L5", "“lots” is not a number"),
        ("Bo,1,18,B or C,L5", "best move"),
        ("Bo,1,18,C,L17", "“L17” is not on"),
        ("Bo,1,18,C,??", "names no leaf"),
        ("Bo,1,#N/A,C,L5", "not a number"),
        ("Bo,1,18,C,4", "may be a count"),
        ("Bo,1,18,C,D-J", "J lies below D"),
        (",1,18,C,L5", "no student"),
        ("# Bo", "no problem"),
        ("ANN,01,18,C,", "on line 2 already; this row would get 5"),
    ],
)
def test_a_row_that_cannot_be_marked_is_reported_and_has_no_points(mark, row, cause):
    first, second = mark(f"{HEADER}Ann,1,18,C,{RIGHT}\n{row}")
    assert (first["points"], second["points"]) == ("10", "")
    assert all(cause in text and "line 3" in text for text in (second["comment"], mark.err))
    assert "Marked 1 of 2 rows" in mark.out


def test_names_stay_text(mark):
    rows = mark(HEADER + "".join(f"{name},1,18,C,\n" for name in ("=1+1", "007", '"Ö, Li"', "#12")))
    assert [row["student"] for row in rows] == ["'=1+1", "007", "Ö, Li", "#12"]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("student,problem,value,skipped\nAnn,1,18,", {}, "line 1: no column is headed “best_move”"),
        (f"value,{HEADER}", {}, "more than one column"),
        (HEADER, {}, "no answers"),
        ("", {}, "the header needs"),
        (f'{HEADER}Ann,1,18,C,"L5\nBo,1,18,C,L5\n', {}, "line 2: a quotation mark"),
        (HEADER, {"folder": "."}, "it has no key.csv"),
        (HEADER, {"output": "answers.csv"}, "would replace the answers"),
        (HEADER, {"output": "marks.xlsx"}, "must end in .csv"),
    ],
)
def test_a_refusal_leaves_the_files_as_they_were(mark, text, settings, cause):
    Path("marks.csv").write_text("earlier", encoding="utf-8")
    mark(text, 2, **settings)
    assert cause in mark.err
    assert (
        Path("marks.csv").read_text(encoding="utf-8"),
        Path("answers.csv").read_text(encoding="utf-8"),
    ) == ("earlier", text)


def test_a_quiz_without_leaf_names_is_marked_by_their_number_until_it_is_edited(mark):
    Path("key.csv").write_text("problem,value,best_move,skipped_leaves\n01,3,B,1\n", encoding="utf-8")
    assert main(["export", "[[3,5],[2,9]]", "-o", "01.treeviz"]) == 0
    rows = mark(f"{HEADER}Al,1,3,B,1\nBo,1,3,B,0\nCy,1,3,B,L4", folder=".")
    assert [row["points"] for row in rows] == ["10", "5", ""]
    assert main(["export", "[[4,5],[2,9]]", "-o", "01.treeviz"]) == 0
    mark(None, 2, folder=".")
    assert "01.treeviz no longer agrees" in mark.err
