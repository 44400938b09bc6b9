"""How much a trace records where its watches name no variables, and the values that variables start with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum

from gmlike.regression.encoding import Json, Numbered

EVERY_OBJECT = "all"
GLOBALS = "global"

# What is recorded beside the variables has a name that no variable can have in code.
DRAWING, EFFECTS, CAMERA, MESSAGES = "@drawing", "@effects", "@camera", "@messages"


class Detail(IntEnum):
    """A header's `detail`. What each level records must never change, since stored traces are compared with it."""

    # Position, speed, and own variables that hold a number, a string or a boolean.
    BASIC = 1
    FULL = 2
    # Also debug messages, functions and every built-in variable, with nothing rounded or digested. It is never stored.
    EXACT = 3


# The built-in variables that FULL adds, each with the value that a file leaves out.
INSTANCE_DEFAULTS: dict[str, Json] = {
    "sprite_index": -1, "mask_index": -1, "image_index": 0, "image_speed": 1, "image_xscale": 1, "image_yscale": 1,
    "image_angle": 0, "image_alpha": 1, "image_blend": 0xFFFFFF, "depth": 0, "visible": True, "solid": False,
    "persistent": False, "direction": 0, "friction": 0, "gravity": 0, "gravity_direction": 270, "path_index": -1,
    "path_speed": 0, "path_endaction": 0, "timeline_index": -1, "timeline_speed": 1, "timeline_running": False,
    "timeline_loop": False, "alarm": [-1] * 12, DRAWING: {},
}  # fmt: skip
GLOBAL_DEFAULTS: dict[str, Json] = {
    "@score": 0, "@lives": -1, "@health": 100, "@room_speed": 60, CAMERA: [], DRAWING: {}, EFFECTS: [],
}  # fmt: skip


def is_basic(owner: str, name: str, value: Json) -> bool:
    """Whether BASIC would record this variable of an object, or of the globals, without being asked for it by name."""
    if name in (GLOBAL_DEFAULTS if owner == GLOBALS else INSTANCE_DEFAULTS):
        return False
    return isinstance(value, (int, float, str)) or (isinstance(value, dict) and "real" in value)


def narrowed(
    lines: Iterable[dict[str, Json]], keeps: Callable[[str, str, Json], bool], *, sounds: bool
) -> Iterator[dict[str, Json]]:
    """A run's lines, as if it had recorded only the variables for which `keeps(object, name, value)` holds."""
    objects: dict[int, str] = {}
    kept: dict[int | None, set[str]] = {}

    def narrow(entry: dict[str, Json], number: int | None, owner: str) -> dict[str, Json]:
        names, values = kept.setdefault(number, set()), entry.get("vars") or {}
        chosen = {name: value for name, value in values.items() if keeps(owner, name, value)}
        unset = [name for name in (*values, *(entry.get("unset") or ())) if name in names and name not in chosen]
        names.update(chosen)
        names.difference_update(unset)
        return Numbered(entry, vars=chosen, unset=unset).with_number(getattr(entry, "number", None))

    for line in lines:
        for number in line.get("gone") or ():
            del objects[number], kept[number]
        entries = []
        for entry in line.get("instances") or ():
            before = objects.get(number := entry["id"])
            objects[number] = entry.get("object") or objects[number]
            entry = narrow(entry, number, objects[number])
            if entry["vars"] or entry["unset"] or objects[number] != before:
                entries.append(entry)
        shared = narrow(line.get("globals") or {}, None, GLOBALS)
        yield line | {
            "instances": entries,
            "globals": shared if shared["vars"] or shared["unset"] else None,
            "sounds": line.get("sounds") if sounds else None,
        }


def variables_in(lines: Iterable[dict[str, Json]]) -> dict[str, dict[str, None]]:
    """The variables that appear in some lines that gmlike recorded, by object. Each is an ordered set."""
    found: dict[str, dict[str, None]] = {}
    for line in lines:
        for entry in (*(line.get("instances") or ()), *filter(None, [line.get("globals")])):
            found.setdefault(entry.get("object") or GLOBALS, {}).update(dict.fromkeys(entry["vars"]))
    return found
