"""Collision spaces. Only UI layers have their own, and gmlike has none, so every instance is in the room's."""

from __future__ import annotations

from gmlike.errors import ArgumentError
from gmlike.values import Value, to_int

# The members of the built-in enum `colspace`, which are numbered from 0.
SPACES = ("room", "ui_view", "ui_display", "colspace_all")
_ROOM, _ALL = SPACES.index("room"), SPACES.index("colspace_all")


def includes_room(space: Value) -> bool:
    """Whether a `colspace` member takes in the room's instances. None is the caller's own space."""
    number = _ROOM if space is None else to_int(space)
    if not 0 <= number < len(SPACES):
        raise ArgumentError(space, "a member of colspace")
    return number in (_ROOM, _ALL)


class SpaceVariables:
    """Which space an instance is in. Older games may use these names as their own, so a value that is set is kept."""

    @property
    def collision_space(self) -> Value:
        """`colspace.room`."""
        return self.__dict__.get("collision_space", float(_ROOM))

    @collision_space.setter
    def collision_space(self, value: Value) -> None:
        self.__dict__["collision_space"] = value

    @property
    def on_ui_layer(self) -> Value:
        """False."""
        return self.__dict__.get("gml_on_ui_layer", False)

    @on_ui_layer.setter
    def on_ui_layer(self, value: Value) -> None:
        self.__dict__["gml_on_ui_layer"] = value

    # What `python_name` makes of a name that looks like an event's.
    gml_on_ui_layer = on_ui_layer
