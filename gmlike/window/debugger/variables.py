"""A game's variables, and the fields and entries inside them, as the debugger lists, graphs and changes them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from gmlike.engine.events.alarms import Alarms
from gmlike.engine.instance import READ_ONLY, Instance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.registry import registry
from gmlike.regression.detail import GLOBALS
from gmlike.regression.scenes import BUILT_IN_GLOBALS, Change, Scalar
from gmlike.values import Struct, Value, own_variables
from gmlike.window.debugger.selection import with_id

# The built-in variables that are listed, after an instance's own.
BUILT_IN = (
    "hspeed", "vspeed", "speed", "direction", "gravity", "friction", "xprevious", "yprevious", "bbox_left", "bbox_top",
    "bbox_right", "bbox_bottom", "sprite_index", "mask_index", "image_index", "image_speed", "image_xscale",
    "image_yscale", "image_angle", "depth", "solid", "visible", "alarm",
)  # fmt: skip


def variables_of(instance: Instance) -> dict[str, Value]:
    """An instance's position, its own variables and the built-in ones."""
    # Reading `alarm` would give it alarms.
    built_in = {name: getattr(instance, "__alarms__" if name == "alarm" else name) for name in BUILT_IN}
    built_in["alarm"] = list(built_in["alarm"] or Alarms())
    return {"x": instance.x, "y": instance.y, **own_variables(instance), **built_in}


def globals_of(world: World) -> dict[str, Value]:
    """The game's own globals, and the built-in ones."""
    own = own_variables(world.globals)
    return own | {
        name: registry().variables[name].reader.function(world) for name in BUILT_IN_GLOBALS if name not in own
    }


def parts_of(value: Value, most: int) -> tuple[Mapping[Any, Value], int]:
    """The first of a struct's fields or an array's entries, and how many it has."""
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value[:most])), len(value)
    fields = own_variables(value) if isinstance(value, Struct) else {}
    return dict(islice(fields.items(), most)), len(fields)


def _part(value: Value, key: str | int) -> Value:
    if isinstance(value, (list, tuple)):
        return value[key] if isinstance(key, int) and key < len(value) else None
    return own_variables(value).get(str(key)) if isinstance(value, Struct) else None


class Variable(NamedTuple):
    """A variable or a part of one, which can be found again after a rewind. `number` is its instance's id in traces."""

    owner: str
    number: int | None
    path: tuple[str | int, ...] = ()

    @classmethod
    def root(cls, instance: Instance | None) -> Variable:
        """Stands for all the variables of an instance, or for the globals."""
        return cls(instance.__asset_name__, instance.__id__) if instance else cls(GLOBALS, None)

    def part(self, key: str | int) -> Variable:
        """One of its variables, fields or entries."""
        return self._replace(path=(*self.path, key))

    def __str__(self) -> str:
        return self.owner + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)

    def instance(self, world: World) -> Instance | None:
        """Its instance, if that is active."""
        return with_id(world.roster.members.get(self.owner, ()), self.number)

    def read(self, world: World) -> Value:
        """Its value; None if it does not exist."""
        instance = self.instance(world)
        variables = variables_of(instance) if instance else {} if self.number else globals_of(world)
        return reduce(_part, self.path[1:], variables.get(str(self.path[0])))

    @property
    def is_read_only(self) -> bool:
        """Whether GML cannot assign it."""
        return self.number is not None and self.path[0] in READ_ONLY

    def change_to(self, world: World, value: Scalar) -> Change:
        """The change that gives it a value."""
        name = f"{self.path[0]}{''.join(f'[{key}]' for key in self.path[1:])}"
        if self.number is None:
            return Change("set", GLOBALS, ((name, value),))
        if (instance := self.instance(world)) is None:
            raise GameError(f"this {self.owner} does not exist in this step")
        return change_of(instance, {name: value})


def change_of(instance: Instance, values: Mapping[str, Scalar]) -> Change:
    """The change that sets an active instance's variables."""
    name = instance.__asset_name__
    nth = next(n for n, each in enumerate(instance.world.instances(name), 1) if each is instance)
    return Change("set", name, tuple(values.items()), nth)
