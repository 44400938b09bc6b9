"""How a GML variable is named in Python. Ported code depends on this rule, so it must never change."""

import functools
import keyword
from pathlib import Path

# Every function of the GameMaker manual, in both spellings, whether or not gmlike has it.
FUNCTION_NAMES = frozenset(Path(__file__).with_name("function_names.txt").read_text(encoding="ascii").split())

_RESERVED = FUNCTION_NAMES | {*keyword.kwlist, "world"}
_PREFIX = "gml_"
_RESERVED_STARTS = ("on_", "__", _PREFIX)


def python_name(name: str) -> str:
    """The attribute that holds a GML variable. It never clashes with a method, `world` or private state."""
    return _PREFIX + name if name in _RESERVED or name.startswith(_RESERVED_STARTS) else name


@functools.lru_cache(maxsize=4096)
def gml_name(attribute: str) -> str | None:
    """The GML variable that an attribute holds, or None if GML cannot name that attribute."""
    name = attribute.removeprefix(_PREFIX)
    return name if python_name(name) == attribute else None
