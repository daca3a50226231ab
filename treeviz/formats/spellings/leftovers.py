"""Makes sure that no line that may have been meant for the tree is skipped without a word."""

import re
from collections.abc import Callable, Sequence

from treeviz.formats.spellings.definitions import is_heading, is_setting, is_shape
from treeviz.formats.spellings.literals import Literal
from treeviz.formats.spellings.statements import Statement
from treeviz.tree.values import INF


def check_leftovers(
    found: Sequence[Statement],
    kept: Sequence[Statement],
    prose: Sequence[Literal],
    warn: Callable[[Literal, str], None],
) -> None:
    values = {statement.value for statement in kept}
    for name, sign, value, _ in found:
        if not name or value in values or is_shape(name) or is_setting(name):
            continue
        has_number = any(atom.number not in (None, INF, -INF) for atom in value.atoms())
        if has_number and not (sign == ":" and is_heading(name)):
            if kept[0].name is None:  # in code, where the tree has a name too, it is some other variable
                raise name.fault(f"{name} stands outside the tree; move it inside the brackets, or remove it")
            warn(name, f"{name} is no part of the tree, and is skipped")
    nodes = {name.text for name, *_ in kept if name}
    for line in prose:
        children = set(re.findall(r"\w+", line.text.partition(":")[2]))
        if children and children <= nodes and len(nodes) > 1:
            raise line.fault(f"{line} lists children, but not after a plain name; write it like a: b, c")
        if kept[0].value.start < line.start < kept[-1].value.start or re.match(r"[-−]?[\d.]*\d ", line.text):
            warn(line, f"{line} is no part of the tree, and is skipped")
