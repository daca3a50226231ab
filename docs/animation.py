"""Makes the README's animation with treeviz's own export: `uv run python docs/animation.py`."""

from pathlib import Path

import treeviz

treeviz.export("[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]", Path(__file__).with_name("search.gif"))
