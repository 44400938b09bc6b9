"""The traces of the original game that are shipped with a port, and the test that checks the port against them."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.formats.room_files.writing.folder import Folder
from gmlike.regression.covering.jobs import Recording
from gmlike.regression.pytest_files import port_test

TRACES_FOLDER = "traces"
TEST_FILE = "test_port.py"


def write_baselines(recordings: Sequence[Recording], folder: Folder) -> dict[str, Recording]:
    """Write the traces and, if there are any, their test. Returns them by path."""
    written = {}
    for recording in recordings:
        written[path := folder.free_path([TRACES_FOLDER, recording.name], ".jsonl")] = recording
        folder.add(path, recording.text.encode())
    if written:
        folder.add(TEST_FILE, port_test().encode())
    return written
