"""Warns where a text speaks of chance, but was read as a tree without it."""

import re

from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.tokens import line_at
from treeviz.tree.node import CHANCE, Node, postorder

_WORDS = r"(?i)(?<!import )\b(?:expecti\w++|chance|prob(?:ability)?|random(?!\.)|dice|coin|lottery|gamble)\b"
_LOOKED_AT = 16_384  # characters


def warn_of_missing_chance(text: str, tree: Node) -> None:
    found = re.search(_WORDS, text[:_LOOKED_AT])
    if found and tree.height > 1 and not any(node.kind is CHANCE for node in postorder(tree)):
        cause = f"{quoted(found[0])} may mean chance nodes, but the tree was read with none"
        warn(cause, line_at(text, found.start()))
