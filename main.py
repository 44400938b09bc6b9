"""Open a room: `python main.py [ROOM]`. It takes the same arguments as the `gmlike` command."""

import sys

from gmlike.cli import main

if __name__ == "__main__":
    sys.exit(main())
