"""A recording as plain data: the recorder's rows, and the user's hints. Its faults are found anew."""

from typing import TYPE_CHECKING, Any

from treeviz.formats.common.records import check_names, convert
from treeviz.tree.errors import TreevizError

if TYPE_CHECKING:
    from treeviz.recording.recording import Recording


def to_plain(recording: "Recording") -> dict[str, object]:
    hints = {name: value for name, value in recording.hints._asdict().items() if value is not None}
    return {"program": recording.program, "named": recording.named, "search": recording.number + 1, **hints}


def from_plain(document: dict[str, Any]) -> "Recording":
    from treeviz.recording.recording import Recording
    from treeviz.recording.terms import Hints

    if document.keys() & {"tree", "game"}:
        raise TreevizError("a document with a recording has no “tree” and no “game”")
    fields = convert(dict, document.get("recording"), "recording")
    check_names(fields, ("program", "named", "search", *Hints._fields))
    return Recording(
        convert(str, fields.get("program"), "program"),
        convert(list, document.get("calls"), "calls"),
        convert(bool, fields.get("named", False), "named"),
        Hints(*(convert(str | None, fields.get(name), name) for name in Hints._fields)),
        convert(int, fields.get("search", 1), "search") - 1,
    )
