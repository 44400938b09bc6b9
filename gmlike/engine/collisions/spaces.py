"""Collision spaces: the room has one, and so has each kind of UI layer. Instances meet only within a space."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from gmlike.engine.scenery.layers import ROOM
from gmlike.errors import ArgumentError
from gmlike.values import Struct, Value, to_int

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.tables.program import Scope

# The members of the built-in enum `colspace`, which are numbered from 0.
SPACES = ("room", "ui_view", "ui_display", "colspace_all")
ALL_SPACES = SPACES.index("colspace_all")


def space_of(scope: Scope) -> int:
    """The space that code works in. A struct has none of its own, and takes that of the event in progress."""
    return scope.world.events.space if isinstance(scope, Struct) else cast("Instance", scope).__space__


def chosen_space(scope: Scope, space: Value) -> int:
    """A `colspace` argument as a number. None is the caller's own space, or all of them in older versions."""
    if space is None:
        return space_of(scope) if scope.world.rules.activation_keeps_to_space else ALL_SPACES
    number = to_int(space)
    if not 0 <= number < len(SPACES):
        raise ArgumentError(space, "a member of colspace")
    return number


class SpaceVariables:
    """Which space an instance is in. Older games may use these names as their own, so a value that is set is kept."""

    __space__: int

    @property
    def collision_space(self) -> Value:
        """A member of `colspace`."""
        return self.__dict__.get("collision_space", float(self.__space__))

    @collision_space.setter
    def collision_space(self, value: Value) -> None:
        self.__dict__["collision_space"] = value

    @property
    def on_ui_layer(self) -> Value:
        """Whether the instance is on a UI layer."""
        return self.__dict__.get("gml_on_ui_layer", self.__space__ != ROOM)

    @on_ui_layer.setter
    def on_ui_layer(self, value: Value) -> None:
        self.__dict__["gml_on_ui_layer"] = value

    # What `python_name` makes of a name that looks like an event's.
    gml_on_ui_layer = on_ui_layer
