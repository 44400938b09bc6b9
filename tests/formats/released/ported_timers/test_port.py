"""The port must do what the original did, in every trace in traces/."""

import subprocess
import sys
from pathlib import Path

import pytest

GAME = Path(__file__).resolve().parent
TRACES = sorted((GAME / "traces").glob("*.jsonl"))


def test_there_are_traces() -> None:
    assert TRACES


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: trace.stem)
def test_the_port_plays_as_the_original_did(trace: Path) -> None:
    verify = [sys.executable, "-m", "gmlike", "verify"]
    command = [*verify, str(trace), "--against", str(GAME)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
