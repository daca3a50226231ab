"""`treeviz export`: write a picture of the search, or the document in another format."""

import warnings
from pathlib import Path
from typing import Any

from treeviz import api
from treeviz.cli import summaries, terminal
from treeviz.cli.arguments import Parser, document_of, one_of, whole_number
from treeviz.diagram.aspect import ASPECTS
from treeviz.diagram.theme import THEMES
from treeviz.render import ExportOptions
from treeviz.tree.errors import InputWarning

_ABOUT = """Write a picture of the search (.svg, .pdf, .png, .tex, .dot), slides (.pptx) or an animation
(.gif, .html), or save the tree (.treeviz with its options, .txt in bracket notation, .json,
.graphml, or Gambit's .efg)."""
_EXAMPLES = """\
  treeviz export '[[3,5],[2,9]]' -o tree.svg
  treeviz export lecture.treeviz --frames --key-steps -o slides.pdf
  treeviz export lecture.treeviz --blank --theme print -o question.tex
  treeviz export --game tictactoe --theme dark -o slide.png
  treeviz export '3 5 2 9' --branching 2 --convention strict -o quiz.treeviz"""
_SWITCH: dict[str, Any] = {"action": "store_const", "const": True}  # None unless it is given


def main(words: list[str]) -> int:
    parser = Parser("treeviz export", "%(prog)s SOURCE [options] -o FILE", _ABOUT, _EXAMPLES)
    add = parser.add_argument_group("the output").add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="its extension picks the format")
    add("--step", type=whole_number, metavar="N", help="draw the state after step N (default: the end)")
    add("--blank", **_SWITCH, help="draw the exam version, with boxes for the answers")
    add("--theme", **one_of(THEMES, "theme"), help="default: light")
    add("--transparent", **_SWITCH, help="leave the background out")
    add("--fold", **_SWITCH, help="fold subtrees away (default: if the tree is large)")
    add("--no-fold", action="store_const", const=False, dest="fold", help="draw every node")
    add = parser.add_argument_group("slides").add_argument
    add("--frames", **_SWITCH, help="draw every step: PDF pages, Beamer overlays, or NAME-000.svg, ...")
    add("--first-step", type=whole_number, metavar="N", help="begin the frames at step N")
    add("--last-step", type=whole_number, metavar="N", help="end the frames at step N")
    add("--key-steps", **_SWITCH, help="only the frames where a node is cut off or finished")
    add("--aspect", **one_of(ASPECTS, "aspect"), help="the shape of the frames (default for .pptx: 16:9)")
    summaries.add_arguments(parser)
    arguments = parser.read(words)
    look = {name: value for name in ExportOptions._fields if (value := getattr(arguments, name)) is not None}
    with terminal.working():
        if arguments.compare or arguments.by_depth:
            summaries.write(document_of(arguments), arguments.output, arguments.compare, look)
            return 0
        if not api.is_picture(arguments.output) and look:
            flags = " and ".join(f"--{name.replace('_', '-')}" for name in look)
            warnings.warn(f"only a picture is changed by {flags}", InputWarning, stacklevel=1)
        api.export(document_of(arguments), arguments.output, **look)
    return 0
