import pytest

from tests.formats.shapes import shape
from treeviz.formats import bracket, read_text
from treeviz.tree.errors import InputWarning, ReadError

pytestmark = pytest.mark.filterwarnings("error::treeviz.tree.errors.InputWarning")

SHEETS = {
    "[1, 7, 4, 6]": [
        "Leaves (left to right)\n\nvalue\n1\n7\n4\n6\n\nFrom the book",
        "sep=;\na;b;c;d;;\n1;7;4;6;;\n;;;;;",
        "\t1\t7\t4\t6\t\n",
        "leaves,1,7,4,6\n",
        "n,score\n1,1\n2,7\n3,4\n4,6",
        "1, 7,\n4, 6",
    ],
    "[1.5, 2, -0.25]": ["1,5;2;-0,25", "1,5\t2\t-0,25", "value\n1,5\n2\n-0,25", '"1,5"\n2\n"-0,25"'],
}


@pytest.mark.parametrize(("text", "meaning"), [(t, m) for m, texts in SHEETS.items() for t in texts])
def test_leaves(text, meaning):
    assert shape(read_text(text).source) == shape(bracket.parse(meaning))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1,5\n2,5", 1, "one number or two"),
        ("1,5;2,5", 1, "ambiguous"),
        ("1,500\t2", 1, "thousands"),
        ("1\t\t2", 1, "empty"),
        ("1\t7\n4\t6", 2, "several rows"),
        ("value\n1\n#N/A\n2", 3, "not a number"),
        ("value\n1\n2\nsix", 4, "six"),
        ("leaf,value\np,\nq,5\nr,6", 2, "empty"),
        ("value\nabout 3\n5", 2, "about"),
        ("1,5;2;1.200", 1, "thousands"),
        ("3 12 8\n2 4 6", 2, "several rows"),
        ("3\n5\n8 pts", 3, "8 pts"),
        ("8 pts\n3\n5", 1, "8 pts"),
        ("3\n5\n8 is pruned", 3, "not a number"),
        ("value\n2\n1 1/2", 3, "one number or two"),
        ("node,parent,value\na,,\nb,a,1", 1, "parent"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(text, line, cause):
    with pytest.raises(ReadError, match=cause) as caught:
        read_text(text)
    assert caught.value.line == line


@pytest.mark.parametrize("text", ["value\n1\n\n2"])
def test_what_is_skipped_but_may_matter_is_warned_of(text):
    with pytest.warns(InputWarning, match=r"line \d"):
        read_text(text)
