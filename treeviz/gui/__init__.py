"""The window. No other package imports Qt."""

import gc
from collections.abc import Mapping
from pathlib import Path

from treeviz.document import Document
from treeviz.workspace import Searched


def run(opening: Searched | Document | None, path: Path | None, options: Mapping[str, object]) -> int:
    """Show `opening`, which came from `path`, or else an example searched with `options`.

    A document comes unsearched if its game may not run yet. A `path` alone is a matrix game's.
    """
    from treeviz.gui.system import check

    check()  # first, because Qt aborts where it cannot start
    gc.disable()  # until the window stands: all that is made before then is there to stay
    from treeviz.gui.application import main

    return main(opening, path, options)
