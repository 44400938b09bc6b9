"""Many commands in one process, which opens its windows in turn. Takes their words as JSON, and prints each result."""

import contextlib
import io
import json
import subprocess
import sys

from gmlike.cli import main


def run_all(commands, folder, environment, preamble=""):
    """The status and the report of each command, by its name. `preamble` is Python to run first."""
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True, "timeout": 600}
    result = subprocess.run([sys.executable, __file__, preamble], input=json.dumps(commands), **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def _carry_out(words):
    with contextlib.redirect_stderr(report := io.StringIO()), contextlib.redirect_stdout(report):
        return main(words), report.getvalue()


if __name__ == "__main__":
    exec(sys.argv[1], {})
    json.dump({name: _carry_out(words) for name, words in json.load(sys.stdin).items()}, sys.stdout)
