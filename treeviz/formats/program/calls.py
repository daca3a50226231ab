"""Looks at how a program calls its search, for signs that MIN starts."""

import ast
import re

from treeviz.formats.program.syntax import Assignment, is_data, is_listing, name_of, outside_functions

_FOR_MIN = r"(?i)false|(?<![a-z])min(?!i?max)|, (?:0|-1)\Z"


def call_for_min(program: ast.Module) -> ast.Call | None:
    """A call whose words, or those of its function's signature or of its variables, may have MIN start."""
    outside = [*outside_functions(program)]
    signatures = {node.name: node.args for node in outside if isinstance(node, ast.FunctionDef)}
    given = (each for each in outside if isinstance(each, Assignment))
    settings = {name_of(each): each.value for each in given if isinstance(each.value, ast.Constant)}
    for call in outside:
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or is_data(call):
            continue
        if call.func.id in signatures or re.search(r"(?i)minimax|negamax|alpha_?beta|_value", call.func.id):
            parts = [*call.args, *(each.value for each in call.keywords)]
            values = [settings.get(each.id, each) if isinstance(each, ast.Name) else each for each in parts]
            words = [call.func.id, *(ast.unparse(each) for each in values if not is_listing(each))]
            signature = ast.unparse(signatures[call.func.id]) if call.func.id in signatures else ""
            if _says_min(words, signature):
                return call
    return None


def _says_min(words: list[str], signature: str) -> bool:
    """`words` are the function's name and its arguments."""
    if "True" in words:
        return bool(re.search(r"(?i)minimi|is_?min", signature))
    return "=False" in signature or bool(re.search(_FOR_MIN, ", ".join(words)))
