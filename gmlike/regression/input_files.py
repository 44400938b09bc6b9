"""What `--input` reads: a JSON file of controls by step, or a trace."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from gmlike.engine.host.dialogs import Answer
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.text import MAX_TRACE_BYTES, read_text
from gmlike.regression.controls import read_answers, read_controls
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.reader import Trace, is_trace


def read_input(path: Path) -> ScriptedPlayer:
    """A player that follows the file's input. For a reference case, that is its `input` key."""
    text = read_text(path, MAX_TRACE_BYTES)
    if is_trace(text):
        return Trace(text, path).player()
    root = Node.root(Document(text, path))
    if not isinstance(root.value, dict):
        raise root.mismatch('a table of keys by step, such as {"1": ["vk_left"], "30": []}')
    changes: dict[int, Node] = {}
    at_start: tuple[Answer, ...] = ()
    for key, node in (root.get("input") if root.get("input").given else root).entries().items():
        if key == "0" and node.is_table and node.entries().keys() == {"answers"}:
            at_start = read_answers(node.get("answers"))
            continue
        if not re.fullmatch(r"0*[1-9][0-9]{0,11}", key.strip()):
            raise node.key_error(f"a key here is a step's number, and the first step is 1; not '{key}'")
        if changes.setdefault(int(key), node) is not node:
            raise node.key_error(f"step {int(key)} is given twice")
    script, controls = {}, Controls()
    for step in sorted(changes):
        controls = script[step] = read_controls(controls, changes[step])
    return ScriptedPlayer(script, start_answers=at_start)


def as_input_file(inputs: Iterable[Controls]) -> bytes:
    """The controls of each step from step 1, as a JSON input file."""
    changes = (now.changes(before) for before, now in pairwise([Controls(), *inputs]))
    return json.dumps({step: change for step, change in enumerate(changes, 1) if change}).encode() + b"\n"
