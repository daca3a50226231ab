"""`.treeviz`: versioned JSON that holds a tree or a game, and the options of the search."""

import json
from typing import Any

from treeviz.document import Document
from treeviz.formats.common.overrides import override
from treeviz.formats.common.records import check_names, convert, from_plain, to_plain
from treeviz.formats.native.table import from_rows, to_rows
from treeviz.games.catalogue import load
from treeviz.games.game import Setup
from treeviz.search.options import Options
from treeviz.tree.errors import LimitError, ReadError, TreevizError
from treeviz.tree.limits import MAX_DIGITS, room_for_a_tree
from treeviz.tree.node import Kind, Node
from treeviz.tree.values import parse_value

VERSION = 1


def dump(document: Document) -> str:
    """A node to a line, so that a saved tree can be read and compared."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    if isinstance(document.source, Node):
        with room_for_a_tree():
            rows = ",\n    ".join(map(encode, to_rows(document.source)))
        source = f'"tree": [\n    {rows}\n  ]'
    else:
        source = f'"game": {encode(to_plain(document.source._replace(trusted=False)))}'
    options = encode(to_plain(document.options))
    text = f'{{\n  "format": "treeviz",\n  "version": {VERSION},\n  "options": {options},\n  {source}\n}}\n'
    return text.encode(errors="backslashreplace").decode()  # UTF-8 cannot hold half a surrogate pair


def read(text: str, root: Kind | None, branching: int | None) -> Document:
    try:
        with room_for_a_tree():
            document = _document(_json(text))
    except (ReadError, LimitError):
        raise
    except TreevizError as error:
        raise ReadError(str(error)) from None
    return override(document, root, branching)


def _json(text: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(
            text, parse_float=parse_value, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        cause = "it ends too early" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at")
        if text.startswith(("#", "//", "/*"), error.pos):
            cause = "it cannot hold comments"
        elif text.startswith(("]", "}"), error.pos) and text[: error.pos].rstrip().endswith(","):
            cause = "a comma comes before this closing bracket"
        cause = f"the JSON is damaged: {cause[0].lower()}{cause[1:]}"
        raise ReadError(cause, error.lineno, error.colno) from None
    except ValueError:
        raise LimitError(f"a number is past the limit of {MAX_DIGITS} digits") from None
    except RecursionError:
        raise LimitError("the JSON is nested past the limit; a document's tree is a flat table") from None
    return fields


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        name = next(name for name, _ in pairs if fields.pop(name, pairs) is pairs)
        raise TreevizError(f"{json.dumps(name[:40])} is given twice in one object")
    return fields


def _document(fields: dict[str, Any]) -> Document:
    if fields.get("format") != "treeviz":
        raise TreevizError('this JSON is not a treeviz document: it lacks "format": "treeviz"')
    # Before all else, because a newer file may differ in any other way.
    version = convert(int, fields.get("version"), "version")
    if version > VERSION:
        raise TreevizError(
            f"this file is from a newer treeviz: its format is version {version}, and this treeviz reads "
            f"up to version {VERSION}; upgrade to open it"
        )
    if version < 1:
        raise TreevizError(f"there is no version {version} of the format")
    check_names(fields, ("format", "version", "options", "tree", "game"))
    options = from_plain(Options, convert(dict, fields.get("options", {}), "options"))
    if ("tree" in fields) == ("game" in fields):
        raise TreevizError("a document holds either a “tree” or a “game”")
    if "tree" in fields:
        return Document(from_rows(convert(list, fields["tree"], "tree")), options)
    setup = from_plain(Setup, convert(dict, fields["game"], "game"))._replace(trusted=False)
    if not setup.is_a_file:
        load(setup)  # refuses an unknown game or an impossible position
    return Document(setup, options)
