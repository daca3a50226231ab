"""`python -m treeviz`."""

import sys

from treeviz.cli import main

if __name__ == "__main__":
    sys.exit(main())
