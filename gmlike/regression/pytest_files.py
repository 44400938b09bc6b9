"""The text of the pytest files that `port` and `cover` write beside their traces."""

from __future__ import annotations

# Its lines are short, and its lists end in commas, so that it is well formatted at any line length.
_TEMPLATE = '''"""{summary}

After a change that is meant, run pytest with --gmlike-update.
"""

from pathlib import Path

import pytest
from gmlike.testing import VerifyTrace

HERE = Path(__file__).resolve().parent
TRACES = sorted(HERE.glob("{pattern}"))


def test_there_are_traces() -> None:
    assert TRACES


@pytest.mark.parametrize(
    "trace",
    TRACES,
    ids=lambda trace: trace.stem,
)
def {name}(
    trace: Path,
    gmlike_verify: VerifyTrace,
) -> None:
    gmlike_verify({arguments})
'''


def port_test() -> str:
    """For the top folder of a port. It checks that folder against the traces in traces/, whatever game they name."""
    return _TEMPLATE.format(
        summary="The port must play as it does in every trace in traces/.",
        pattern="traces/*.jsonl",
        name="test_the_port_plays_as_recorded",
        arguments="trace, against=HERE",
    )


def cover_test() -> str:
    """For a folder of traces. It checks each against the game that its header names."""
    return _TEMPLATE.format(
        summary="The game must play as it does in every trace in this folder.",
        pattern="*.jsonl",
        name="test_the_game_plays_as_recorded",
        arguments="trace",
    )
