"""Runs the gmlike of an earlier commit beside this one, each in a process of its own, taking turns."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "817e71a"
ROOT = Path(__file__).parents[2]


@contextmanager
def checkout(commit: str | None) -> Iterator[Path]:
    """A folder that holds the package as it was at a commit, or as it is now for None."""
    if commit is None:
        yield ROOT
        return
    archive = subprocess.run(["git", "archive", commit, "gmlike", "rooms"], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)


@contextmanager
def worker(root: Path, script: str, *arguments: object, **environment: str) -> Iterator[Callable[[], dict]]:
    """Start a script with that gmlike. It must print one line of JSON for each line that it reads."""
    command, pipe = [sys.executable, "-P", script, *map(str, arguments)], subprocess.PIPE
    options = {"env": os.environ | environment | {"PYTHONPATH": str(root)}, "text": True}
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, **options) as process,
    ):

        def turn() -> dict:
            print(file=process.stdin, flush=True)
            if not (line := process.stdout.readline()):
                errors.seek(0)
                raise RuntimeError(f"{script} stopped:\n{errors.read()[-2000:]}")
            return json.loads(line)

        yield turn
