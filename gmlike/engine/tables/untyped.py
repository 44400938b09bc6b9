"""Before handles had types, an asset or a structure given in place of another kind was just its number."""

from __future__ import annotations

from gmlike.values import HasVariables, Reference, Value, describe, identity
from gmlike.values.structs import playing_world


def untyped(value: Value, wanted: str) -> Value:
    """The number of a reference that is not of the `wanted` kind, if the running game has no types; else None.

    Ask only where the value would otherwise be an error, since some built-ins tell kinds apart by type.
    """
    world = playing_world.get()
    if world is None or world.rules.handles_are_typed or not isinstance(value, Reference):
        return None
    kind, number, _ = identity(value)
    if kind == wanted or number is None or isinstance(value, HasVariables):
        return None
    world.console.notice(f"{describe(value)} is used as the {wanted} {number}, as this version of GameMaker would")
    return float(number)
