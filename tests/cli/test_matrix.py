import io
import json

import pytest

from treeviz.cli import main

MORRA = "[[2,-3],[-3,4]]"


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["matrix", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_json(run):
    status, out, err = run(MORRA, "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "exact": "-1/12",
        "value": -1 / 12,
        "row": ["7/12", "5/12"],
        "column": ["7/12", "5/12"],
        "maximin": -3,
        "minimax": 2,
        "saddle_points": [],
        "row_names": ["R1", "R2"],
        "column_names": ["C1", "C2"],
    }


def test_the_report_marks_a_saddle_point(run):
    _, out, _ = run("-1 0 9; 4 2 5")
    assert "[2]" in out
    assert out.endswith("Value: 2\n")


def test_a_wide_game_lists_only_what_is_played(run):
    _, out, _ = run([list(range(60))])
    assert "C1 " in out
    assert "C60" not in out


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("1;2,5\n3;0".encode("utf-16"))))
    assert json.loads(run("-", "--json")[1])["exact"] == "5/3"


@pytest.mark.parametrize("name", ["game.csv", "game.treeviz"])
def test_a_saved_game_solves_alike(run, tmp_path, name):
    assert run(MORRA, "-o", tmp_path / name) == run(tmp_path / name)


def test_the_plot(run, tmp_path):
    assert run(MORRA, "-o", tmp_path / "plot.svg")[::2] == (0, "")
    assert "7/12" in (tmp_path / "plot.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("[[1,2],[3]]", "old.svg", "row 2"),
        ("[[1,2,3]]", "old.svg", "two rows or two columns"),
        ("missing.csv", "old.svg", "no such file"),
        (MORRA, "old.doc", "must end in"),
    ],
)
def test_a_refusal_keeps_the_old_file(run, tmp_path, source, name, cause):
    (tmp_path / name).write_text("old", encoding="utf-8")
    status, out, err = run(source, "-o", tmp_path / name)
    assert (status, out) == (2, "")
    assert cause in err
    assert (tmp_path / name).read_text(encoding="utf-8") == "old"
