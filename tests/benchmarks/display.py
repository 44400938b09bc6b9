"""Running a benchmark in a window."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def in_own_display(module: str) -> bool:
    """What a module's `measure()` returns under Xvfb."""
    if not shutil.which("Xvfb"):
        print("  left out: Xvfb is not installed")
        return True
    # Xvfb picks a free display, and prints its number once it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            desktop = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "LIBGL_ALWAYS_SOFTWARE": "1"}
            # A process of its own, since this one may have imported Arcade with no display.
            code = f"from {module} import measure; raise SystemExit(not measure())"
            return subprocess.call([sys.executable, "-c", code], env=desktop, cwd=Path(__file__).parents[2]) == 0
        finally:
            server.terminate()
