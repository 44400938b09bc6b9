"""What a vertex shader's attributes are for. GameMaker goes by their names, such as `in_Colour2`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from gmlike.engine.drawing.commands import COLOUR, NORMAL_VECTOR, POSITION, TEXCOORD

# The usage of an attribute whose name says nothing.
UNKNOWN = 0
_PATTERNS = {POSITION: "pos", COLOUR: "colou?r|_col", NORMAL_VECTOR: "norm", TEXCOORD: "tex|uv"}
# Fixed, so that one vertex array of quads serves every program.
_LOCATIONS = {(POSITION, 0): 0, (TEXCOORD, 0): 1, (COLOUR, 0): 2}


class Attribute(NamedTuple):
    """An input of a vertex shader. `index` counts the attributes of the same usage."""

    location: int
    name: str
    usage: int
    index: int  # type: ignore[assignment]  # It hides tuple.index, which nothing needs.


def assign_locations(names: Iterable[str]) -> tuple[Attribute, ...]:
    """The attributes with these names, in the same order."""
    usages = {name: _usage(name) for name in names}
    ranked = sorted(usages, key=_rank)
    free = itertools.count(len(_LOCATIONS))
    attributes = []
    for name, usage in usages.items():
        index = [other for other in ranked if usages[other] == usage].index(name)
        location = _LOCATIONS[usage, index] if (usage, index) in _LOCATIONS else next(free)
        attributes.append(Attribute(location, name, usage, index))
    return tuple(attributes)


def _usage(name: str) -> int:
    return next((usage for usage, pattern in _PATTERNS.items() if re.search(pattern, name.lower())), UNKNOWN)


def _rank(name: str) -> tuple[int, int]:
    """GameMaker's own names come first, in the order of their numbers. The rest stay as they were declared."""
    match = re.fullmatch(r"in_(?:Position|Colou?r|Normal|TextureCoord)(\d{0,3})", name)
    return (0, int(match[1] or -1)) if match else (1, 0)
