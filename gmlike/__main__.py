"""`python -m gmlike`."""

import sys

from gmlike.cli import main

if __name__ == "__main__":
    sys.exit(main())
