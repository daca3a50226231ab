"""Makes the gallery by running the commands in two pages: `uv run python docs/gallery.py [FOLDER]`."""

import shlex
import sys
from pathlib import Path

from treeviz.cli import main

docs = Path(__file__).parent
folder = Path(sys.argv[1]) if sys.argv[1:] else docs / "gallery"
folder.mkdir(exist_ok=True)
pages = "".join((docs / name).read_text("utf-8") for name in ("figures.md", "engines.md"))
for line in pages.splitlines():
    if line.startswith("    treeviz export"):
        _, *words, name = shlex.split(line)
        if status := main([*words, str(folder / name)]):
            sys.exit(status)
