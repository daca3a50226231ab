"""What the menu entry and a double-click run."""

import sys

from treeviz.cli import app

sys.exit(app())
