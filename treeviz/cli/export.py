"""`treeviz export`: write a picture of the search, or the document in another format."""

import warnings
from pathlib import Path

from treeviz import api
from treeviz.cli import terminal
from treeviz.cli.arguments import Parser, document_of, one_of, whole_number
from treeviz.diagram.theme import THEMES
from treeviz.tree.errors import InputWarning

_ABOUT = """Write a picture of the search (.svg, .pdf, .png, .dot), or save the tree
(.treeviz with its options, .txt in bracket notation, .json, .graphml, or Gambit's .efg)."""
_EXAMPLES = """\
  treeviz export '[[3,5],[2,9]]' -o tree.svg
  treeviz export lecture.treeviz --step 0 -o question.pdf
  treeviz export --game tictactoe --theme dark -o slide.png
  treeviz export '3 5 2 9' --branching 2 --convention strict -o quiz.treeviz"""


def main(words: list[str]) -> int:
    parser = Parser("treeviz export", "%(prog)s SOURCE [options] -o FILE", _ABOUT, _EXAMPLES)
    add = parser.add_argument_group("the output").add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="its extension picks the format")
    add("--step", type=whole_number, metavar="N", help="draw the state after step N (default: the end)")
    add("--theme", **one_of(THEMES, "theme"), help="default: light")
    add("--fold", action="store_const", const=True, help="fold subtrees away (default: if the tree is large)")
    add("--no-fold", action="store_const", const=False, dest="fold", help="draw every node")
    arguments = parser.read(words)
    look = {
        name: value for name in ("step", "theme", "fold") if (value := getattr(arguments, name)) is not None
    }
    with terminal.warnings_reported():
        if not api.is_picture(arguments.output) and look:
            flags = " and ".join(f"--{name}" for name in look)
            warnings.warn(f"only a picture is changed by {flags}", InputWarning, stacklevel=1)
        api.export(document_of(arguments), arguments.output, **look)
    return 0
