"""Finds the tree in a whole Python program, without running any of it."""

import ast
import re
import warnings
from collections.abc import Iterator

from treeviz.document import Document
from treeviz.formats import plain_text
from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.vocabulary import is_setting, is_shape
from treeviz.formats.spellings.literals import is_data_function
from treeviz.tree.errors import ReadError
from treeviz.tree.node import Kind

_LONGEST = 2_000_000  # characters; Python's parser needs a hundred times as much memory
_CHANGES = r"(?:add|append|clear|extend|insert|pop|remove|reverse|set|sort|update)\w*"
_Assignment = ast.Assign | ast.AnnAssign
_Part = ast.stmt | ast.expr


def read(text: str, root: Kind | None, branching: int | None) -> Document:
    return plain_text.read(_without_code(text), root, branching)


def _without_code(text: str) -> str:
    """The text with all blanked out but the statements of its tree, so that every line and column stays.

    A text that is no program, or that holds no tree, comes back as it is.
    """
    if len(text) > _LONGEST:
        return text
    try:
        with warnings.catch_warnings(action="ignore"):
            program = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text
    kept = _tree_statements(program)
    code = [statement for statement in program.body if statement not in kept]
    if not kept or not code or any(isinstance(each, ast.Expr) and _is_listing(each.value) for each in code):
        return text
    _refuse_changes(program, kept)
    lines = re.split(r"\r\n?|\n", text)
    _warn_of_code(code, kept, lines)
    return _only(kept, lines)


def _tree_statements(program: ast.Module) -> list[_Part]:
    """The lists that hold numbers, those linked to them by name, and the settings beside them."""
    given = [node for node in ast.walk(program) if isinstance(node, _Assignment) and _name(node)]
    data = [each for each in given if each.value and _is_data(each.value)]
    lists = [each for each in data if each.value and _is_listing(each.value)]
    outside = set(_outside_functions(program))
    kept = [each for each in lists if _has_number(each)]
    kept = [each for each in kept if each in outside] or kept  # in a function, `[0, 0]` is likely a counter
    if not kept:
        calls = (node for node in outside if isinstance(node, ast.Call))
        arguments = [each for call in calls for each in call.args if _is_data(each) and _has_number(each)]
        listings = [each for each in arguments if _is_listing(each)]
        inner = {part for each in listings for part in ast.walk(each) if part is not each}
        return [each for each in listings if each not in inner]
    words = {each: _words(each) for each in data}
    linked = set().union(*(words[each] for each in kept))
    rest = [each for each in data if each not in kept and each.col_offset == kept[0].col_offset]
    while more := [each for each in rest if (words[each] if each in lists else {_name(each)}) & linked]:
        linked.update(*(words[each] for each in more))
        kept, rest = kept + more, [each for each in rest if each not in more]
    return [*kept, *(e for e in rest if e in outside and (is_setting(_name(e)) or is_shape(_name(e))))]


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, ast.FunctionDef) or node.name == "main":
            stack += ast.iter_child_nodes(node)


def _name(statement: _Assignment) -> str:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return targets[0].id if len(targets) == 1 and isinstance(targets[0], ast.Name) else ""


def _is_data(value: ast.expr) -> bool:
    """Whether it only spells out values, with no arithmetic, loop or call of the program's own."""
    plain = ast.Constant | ast.List | ast.Tuple | ast.Dict | ast.Name | ast.Attribute | ast.UnaryOp
    return all(
        is_data_function(ast.unparse(node.func)) if isinstance(node, ast.Call) else isinstance(node, plain)
        for node in ast.walk(value)
        if isinstance(node, ast.expr)
    )


def _is_listing(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return is_data_function(name := ast.unparse(value.func)) and not re.search("float|int|Fraction", name)
    return isinstance(value, ast.List | ast.Tuple | ast.Dict) and any(ast.iter_child_nodes(value))


def _has_number(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Constant) and type(each.value) in (int, float) for each in ast.walk(node))


def _words(statement: _Assignment) -> set[str]:
    """The variables and the strings in it, by which it may be linked to another."""
    called = {node.func for node in ast.walk(statement) if isinstance(node, ast.Call)}
    nodes = [node for node in ast.walk(statement) if node not in called]
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keys = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    return strings | keys | {node.id for node in nodes if isinstance(node, ast.Name)}


def _refuse_changes(program: ast.Module, kept: list[_Part]) -> None:
    """What is written in the literal is not the tree if the program goes on to build on it."""
    names = {_name(each) for each in kept if isinstance(each, _Assignment) and not is_shape(_name(each))}
    own = {node for each in kept for node in ast.walk(each)}
    scopes = [node for node in ast.walk(program) if isinstance(node, ast.FunctionDef)]
    holders = [scope for scope in scopes if own & set(scope.body)]
    for node in (*_outside_functions(program), *(each for scope in holders for each in ast.walk(scope))):
        stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        changes = isinstance(node, ast.Attribute) and re.fullmatch(_CHANGES, node.attr)
        if isinstance(node, ast.expr) and node not in own and (stored or changes):
            base = node
            while isinstance(base, ast.Attribute | ast.Subscript):
                base = base.value
            if isinstance(base, ast.Name) and base.id in names:
                cause = (
                    f"this code changes {quoted(base.id)}, but is never run, so the tree is in no notation"
                )
                raise ReadError(f"{cause} that treeviz reads; write it as one literal", node.lineno)


def _warn_of_code(code: list[ast.stmt], kept: list[_Part], lines: list[str]) -> None:
    own = {node for each in kept for node in ast.walk(each)}
    parts = [node for statement in code for node in ast.walk(statement) if node not in own]
    numbers = [node.lineno for node in parts if isinstance(node, ast.Constant) and _has_number(node)]
    if numbers:
        line, start = min(numbers), min(each.lineno for each in kept)
        cause = f"is code, which is skipped like the rest of the program; the tree is read from line {start}"
        warn(f"{quoted(lines[line - 1].strip())} {cause}", line)
    calls = (node for each in code for node in _outside_functions(each) if isinstance(node, ast.Call))
    for call in calls:
        if re.search(r"(?i)(?:minimax|alpha_?beta)\w*\(.*\b(?:False|'min')", ast.unparse(call)[:1_000]):
            warn("MIN may be meant to start, by this call; --root min says so", call.lineno)
            return


def _only(kept: list[_Part], lines: list[str]) -> str:
    """A comment stays if it is on, or straight above, a kept statement, since it may say who starts."""
    shown = [""] * len(lines)
    for part in kept:
        first, last = part.lineno - 1, (part.end_lineno or part.lineno) - 1
        shown[first : last + 1] = lines[first : last + 1]
        end = len(lines[last].encode()[: part.end_col_offset].decode())  # Python counts in UTF-8
        start = len(lines[first].encode()[: part.col_offset].decode())
        if not lines[last][end:].lstrip().startswith("#"):
            shown[last] = shown[last][:end]
        shown[first] = " " * start + shown[first][start:]
        while first and lines[first - 1].lstrip().startswith("#"):
            first -= 1
            shown[first] = lines[first]
    return "\n".join(shown)
