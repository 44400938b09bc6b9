"""CSV files."""

from __future__ import annotations

import re

from gmlike.engine.world import World
from gmlike.library.data_structures.grids import ds_grid_create
from gmlike.library.files.system import read_text
from gmlike.library.registry import builtin
from gmlike.values import Handle
from gmlike.values.work import VISIT, spend

# A field's quoted part, its unquoted part, and its terminator. The `csv` module would give other results: it limits
# a field's size, and lets an unclosed quote swallow the rest of the file.
_FIELD = re.compile(r'(?:"((?:[^"]|"")*+)")?([^,\r\n]*)(,|\r\n?|\n|\Z)')


@builtin
def load_csv(world: World, filename: str) -> Handle | float:
    """Load a CSV file into a new ds_grid of strings; -1 if it is missing or empty. Short rows are padded with 0."""
    if not (text := read_text(world, filename)):
        return -1.0
    spend(len(text), VISIT)
    rows: list[list[str]] = [[]]
    for quoted, bare, end in _FIELD.findall(re.sub(r"\r?\n\Z|\r\Z", "", text)):
        rows[-1].append(quoted.replace('""', '"') + bare)
        if not end:
            break
        if end != ",":
            rows.append([])
    handle = ds_grid_create(world, max(map(len, rows)), len(rows))
    grid = world.structures.grid(handle)
    for y, row in enumerate(rows):
        grid.cells[y * grid.width : y * grid.width + len(row)] = row
    return handle
