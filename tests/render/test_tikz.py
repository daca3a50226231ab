"""The TikZ, as pdflatex compiles it."""

import re
import shutil
import subprocess

import pytest
from pypdf import PdfReader

import treeviz
from tests.render.samples import HOSTILE, TREE
from treeviz.render.latex import escape
from treeviz.tree.errors import LimitError


@pytest.fixture
def tex(tmp_path):
    return tmp_path / "a.tex"


def compiled(tex):
    """The text of each page."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", tex.name]
    done = subprocess.run(command, cwd=tex.parent, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1_000:]
    assert not re.search("Overfull|Missing character", tex.with_suffix(".log").read_text(errors="replace"))
    return [page.extract_text() for page in PdfReader(tex.with_suffix(".pdf")).pages]


@pytest.mark.parametrize(
    ("source", "drawing", "shown"),
    [
        (HOSTILE, {}, "end"),
        ("[4, chance[1/4: [0, 3], 3/4: -inf], [2, 7]]", {"theme": "dark"}, "cuto"),
        (None, {"game": "tictactoe", "position": "XOXOX...O", "blank": True}, "MAX"),
    ],
)
def test_a_step_is_one_page(tex, source, drawing, shown):
    treeviz.export(source, tex, **drawing)
    (page,) = compiled(tex)
    assert shown in page


def test_frames_are_overlays(tex):
    treeviz.export(HOSTILE, tex, first_step=2, last_step=4)
    assert [re.findall(r"Step (\d+)", page) for page in compiled(tex)] == [["2"], ["3"], ["4"]]


def test_the_picture_can_be_pasted_into_a_talk(tex):
    treeviz.export(TREE, tex, transparent=True)
    picture = re.search(r"(?s)\\begin{tikzpicture}.*\\end{tikzpicture}", tex.read_text("utf-8"))[0]
    frame = rf"\begin{{frame}}\resizebox{{\linewidth}}{{!}}{{{picture}}}\end{{frame}}"
    tex.write_text(rf"\documentclass{{beamer}}\usepackage{{tikz}}\begin{{document}}{frame}\end{{document}}")
    assert len(compiled(tex)) == 1


def test_every_character_compiles(tex):
    codes = [*range(32, 0x180), *range(0x300, 0x460), *range(0x2000, 0x2030), *range(0x2190, 0x2270), 0x1F600]
    text = "\n\n".join(escape(2 * chr(code)) for code in codes)
    tex.write_text(rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{text}\end{{document}}")
    assert text.isascii() and compiled(tex)


def test_more_than_pdflatex_can_hold_is_refused(tex):
    with pytest.raises(LimitError, match="pdflatex's memory"):
        treeviz.export(None, tex, game="tictactoe", position="X...O....", depth=4, fold=False)
