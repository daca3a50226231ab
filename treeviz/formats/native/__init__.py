"""`.treeviz`: versioned JSON that holds a tree or a game, the options of the search, and its looks."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from treeviz.diagram.style import USUAL
from treeviz.document import Document
from treeviz.formats import style
from treeviz.formats.common.overrides import override, payoffs_of
from treeviz.formats.common.records import check_names, convert, from_plain, to_plain
from treeviz.formats.native import folds, recordings
from treeviz.formats.native.envelope import FIRST_VERSION, VERSION, read_document
from treeviz.formats.native.table import from_rows, to_rows
from treeviz.games.catalogue import load, name_of
from treeviz.games.game import Setup
from treeviz.runtime import room_for_a_tree
from treeviz.search.options import Options, Order
from treeviz.tree.errors import TreevizError
from treeviz.tree.node import Kind, Node, leaf


def dump(document: Document) -> str:
    return "".join(pieces(document))


def pieces(document: Document) -> Iterator[str]:
    """A node to a line, so that a saved tree can be read and compared."""
    encoder = json.JSONEncoder(ensure_ascii=False)

    def lines(values: Iterable[object]) -> str:
        text = ",\n    ".join(map(encoder.encode, values))
        return text.encode(errors="backslashreplace").decode()  # UTF-8 cannot hold half a surrogate pair

    looks = {"style": style.to_plain(document.style), "folds": folds.to_plain(document.folding)}
    looks = {name: fields for name, fields in looks.items() if fields}
    # A document that does not need the newer version stays open to the first release.
    version = VERSION if looks or not _is_of_the_first_version(document) else FIRST_VERSION
    head = {"format": "treeviz", "version": version, "options": to_plain(_checked(document.options))} | looks
    yield "{\n  " + "".join(f'"{name}": {lines([value])},\n  ' for name, value in head.items())
    if document.recording:
        yield f'"recording": {lines([recordings.to_plain(document.recording)])},\n  '
    if isinstance(document.source, Node):
        rows = iter(document.recording.rows) if document.recording else to_rows(document.source)
        before = '"calls": [' if document.recording else '"tree": ['
        while batch := lines(islice(rows, 10_000)):
            yield f"{before}\n    {batch}"
            before = ","
        yield "\n  ]"
    else:
        yield f'"game": {lines([to_plain(document.source.as_saved())])}'
    yield "\n}\n"


def _is_of_the_first_version(document: Document) -> bool:
    options, source = document.options, document.source
    if isinstance(source, Setup) and (
        name_of(source) == "connect4" or source.is_of_openspiel or source.is_played
    ):
        return False
    has_additions = options != Options(*options)  # unpacking leaves out the table, deepening and the like
    is_old_search = options.algorithm in ("alphabeta", "minimax", "expectimax") and not has_additions
    return is_old_search and not document.recording and not payoffs_of(document)


def read(text: str, root: Kind | None, branching: int | None) -> Document:
    with room_for_a_tree():
        document = read_document(text, _document)
    return override(document, root, branching)


def _document(fields: dict[str, Any]) -> Document:
    if fields.keys() & {"matrix", "tree", "game"} == {"matrix"}:
        raise TreevizError("this document holds a matrix game, not a tree; use treeviz matrix")
    check_names(
        fields, ("format", "version", "options", "style", "folds", "tree", "game", "recording", "calls")
    )
    options, looks, folded = (
        convert(dict, fields.get(name, {}), name) for name in ("options", "style", "folds")
    )
    if fields.keys() & {"recording", "calls"}:
        document = Document.of_recording(recordings.from_plain(fields))
    else:
        document = Document(options=_checked(from_plain(Options, options)), source=_source(fields))
    return document._replace(style=style.changed(USUAL, looks), folding=folds.from_plain(folded))


def _checked(options: Options) -> Options:
    """Refuses a number that no search takes. The depth is left to the search, since it may be overridden."""
    Document(leaf(0), options._replace(depth=None, order=Order.GIVEN)).tree()
    return options


def _source(fields: dict[str, Any]) -> Node | Setup:
    if ("tree" in fields) == ("game" in fields):
        raise TreevizError("a document holds either a “tree” or a “game”")
    if "tree" in fields:
        return from_rows(convert(list, fields["tree"], "tree"))
    setup = from_plain(Setup, convert(dict, fields["game"], "game"))._replace(trusted=False)
    if not setup.is_a_file:
        load(setup)  # refuses an unknown game or an impossible position
    return setup
