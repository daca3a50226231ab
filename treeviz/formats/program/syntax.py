"""Questions about the pieces of a parsed program."""

import ast
import re
from collections.abc import Iterator

from treeviz.formats.spellings.calls import is_data_function

Assignment = ast.Assign | ast.AnnAssign
Part = ast.stmt | ast.expr


def outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, ast.FunctionDef) or node.name == "main":
            stack += ast.iter_child_nodes(node)


def name_of(statement: Assignment) -> str:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return targets[0].id if len(targets) == 1 and isinstance(targets[0], ast.Name) else ""


def is_data(value: ast.expr) -> bool:
    """Whether it only spells out values, with no arithmetic, loop or call of the program's own."""
    plain = ast.Constant | ast.List | ast.Tuple | ast.Dict | ast.Name | ast.Attribute | ast.UnaryOp
    return all(
        is_data_function(ast.unparse(node.func)) if isinstance(node, ast.Call) else isinstance(node, plain)
        for node in ast.walk(value)
        if isinstance(node, ast.expr)
    )


def is_listing(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return is_data_function(name := ast.unparse(value.func)) and not re.search("float|int|Fraction", name)
    return isinstance(value, ast.List | ast.Tuple | ast.Dict) and any(ast.iter_child_nodes(value))


def has_number(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Constant) and type(each.value) in (int, float) for each in ast.walk(node))
