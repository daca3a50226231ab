"""The window. No other package imports Qt."""

from collections.abc import Mapping
from pathlib import Path

from treeviz.document import Document


def run(document: Document | None, path: Path | None, options: Mapping[str, object]) -> int:
    """Show `document`, which came from `path`, or else an example searched with `options`."""
    from treeviz.gui.system import check

    check()  # first, because Qt aborts where it cannot start
    from treeviz.gui.application import main

    return main(document, path, options)
