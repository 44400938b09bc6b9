"""Setting the scene: changes that a trace makes to its game between two steps, to reach code that play does not."""

from __future__ import annotations

import math
import re
from typing import Literal, NamedTuple, TypeAlias, get_args

from gmlike.assets import EVENTS
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import assign, destroy, instance_create_depth, run_create_events
from gmlike.engine.scenery.tilemaps import ALL_BITS, Tilemap
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.formats.room_files.nodes import MAX_NUMBER, Node
from gmlike.geometry.boxes import Box
from gmlike.library.game import set_health, set_lives, set_score
from gmlike.library.rooms import set_room_height, set_room_width
from gmlike.regression.detail import GLOBALS
from gmlike.regression.encoding import Json, encode
from gmlike.regression.python_modules import module_variables
from gmlike.values import Struct, Value, own_variables, python_name

Verb = Literal["room", "create", "set", "destroy", "clear", "reset", "tiles"]
Scalar: TypeAlias = float | bool | str
BUILT_IN_GLOBALS = {"score": set_score, "lives": set_lives, "health": set_health}
_SETTERS = BUILT_IN_GLOBALS | {"room_width": set_room_width, "room_height": set_room_height}
# The keys that may go with each verb.
_KEYS: dict[Verb, list[str]] = {
    "room": [], "create": ["vars"], "set": ["nth", "vars"], "destroy": ["nth"], "clear": ["nth"], "reset": ["nth"],
    "tiles": ["area", "tile"],
}  # fmt: skip
_FIELD = re.compile(r"[A-Za-z_]\w*(?:\[\w+\])+", re.ASCII)
_ALARM = re.compile(r"alarm\[([0-9]|1[01])\]")


class SceneError(GameError):
    """A scene does not fit the game as it now is."""


class Change(NamedTuple):
    """One change. `name` is a room's, an object's or a layer's, or "global"."""

    verb: Verb
    name: str
    # By GML name. An alarm is "alarm[0]", a struct's field "stats[speed]", and an array's entry "grid[2][0]".
    variables: tuple[tuple[str, Scalar], ...] = ()
    # Which of the object's active instances, counting from 1, oldest first.
    nth: int = 1
    # For "tiles": the tile data to write, and where in the room. No area means the whole map.
    tile: int = 0
    area: Box | None = None

    def encode(self) -> dict[str, Json]:
        """The change in the format of traces and input files."""
        entry: dict[str, Json] = {self.verb: self.name}
        if self.nth != 1:
            entry["nth"] = self.nth
        if self.area:
            entry["area"] = [encode(float(edge)) for edge in self.area]
        if self.tile:
            entry["tile"] = self.tile
        if self.variables:
            entry["vars"] = {name: encode(value) for name, value in self.variables}
        return entry

    def apply(self, world: World) -> None:
        """Make the change. A room is entered at the end of the next step, as after `room_goto`."""
        variables = dict(self.variables)
        if self.verb == "room":
            world.rooms.goto(self.name)
        elif self.verb == "create":
            cls, (x, y) = world.object_named(self.name), (float(variables.pop(axis, 0)) for axis in "xy")
            created = instance_create_depth(world.globals, x, y, world.program.settings_of(cls).get("depth", 0), cls)
            if isinstance(created, Instance):
                _set(created, variables)
        elif self.verb == "destroy":
            destroy(self._instance(world), destroy_event=True)
        elif self.verb == "clear":
            _clear(world, self.name, self.nth)
        elif self.verb == "reset":
            run_create_events(instance := self._instance(world), {})
            world.events.perform(instance, EVENTS["room_start"])
        elif self.verb == "tiles":
            _fill(world, self.name, self.tile, self.area)
        elif self.name != GLOBALS:
            _set(self._instance(world), variables)
        else:
            for name, value in variables.items():
                _set_global(world, name, value)

    def _instance(self, world: World) -> Instance:
        instances = world.instances(self.name)
        if len(instances) < self.nth:
            raise SceneError(f"the scene needs {self.name} #{self.nth}, but there are {len(instances)}")
        return instances[self.nth - 1]


Scene: TypeAlias = tuple[Change, ...]


def tilemap_on(world: World, layer_name: str) -> Tilemap | None:
    """The tile map on one of the current room's layers."""
    layer = world.layers.find(layer_name)
    return next((each for each in layer.elements if isinstance(each, Tilemap)), None) if layer else None


def _clear(world: World, name: str, nth: int) -> None:
    roster, name = world.roster, world.object_named(name).__asset_name__
    for instance in [each for each in world.instances(name) if each.__asset_name__ == name][nth - 1 :]:
        roster.remove(instance)
    for instance in [each for each in roster.deactivated if each.__asset_name__ == name]:
        roster.remove(instance)
    roster.purge()


def _fill(world: World, layer_name: str, tile: int, area: Box | None) -> None:
    if (tilemap := tilemap_on(world, layer_name)) is None or tilemap.tileset is None:
        raise SceneError(f"the scene needs a tile map on the layer {layer_name}, but there is none")
    tilemap.revision += 1
    if area is None:
        tilemap.cells[:] = [tile] * len(tilemap.cells)
        return
    width, height = tilemap.tileset.tile_width, tilemap.tileset.tile_height
    x, y = tilemap.x + tilemap.layer.x, tilemap.y + tilemap.layer.y
    left, right = max(math.floor((area[0] - x) / width), 0), math.ceil((area[2] - x) / width)
    top, bottom = max(math.floor((area[1] - y) / height), 0), math.ceil((area[3] - y) / height)
    if right > tilemap.columns or bottom > tilemap.rows:
        tilemap.resize(max(right, tilemap.columns), max(bottom, tilemap.rows))
    for row in range(top, bottom) if right > left else ():
        tilemap.cells[row * tilemap.columns + left : row * tilemap.columns + right] = [tile] * (right - left)


def _like(current: Value, value: Scalar) -> Value:
    """A value for a variable that now holds `current`."""
    if isinstance(current, (int, float)) and isinstance(value, str):
        raise SceneError(f'the scene gives the string "{value}" to a variable that holds a number')
    # A port keeps some whole numbers as ints, and may use them where Python refuses a float.
    return int(value) if type(current) is int and type(value) is float and value.is_integer() else value


def _set(instance: Instance, variables: dict[str, Scalar]) -> None:
    for name, value in variables.items():
        if alarm := _ALARM.fullmatch(name):
            instance.alarm[int(alarm[1])] = float(value)
        elif field := _FIELD.fullmatch(name):
            _set_field(instance, instance.__asset_name__, field, value)
        elif hasattr(instance, python_name(name)):
            fitted = _like(getattr(instance, python_name(name)), value)
            try:
                assign(instance, {python_name(name): fitted})
            except GameError as error:
                raise SceneError(f"the scene cannot set {instance.__asset_name__}.{name}: {error.message}") from None
        else:
            raise SceneError(f"the scene sets {instance.__asset_name__}.{name}, which does not exist")


def _set_field(scope: Instance | Struct, owner: str, path: re.Match[str], value: Scalar) -> None:
    keys: list[str] = re.findall(r"\w+", path[0])
    current: Value = scope
    for key in keys:
        container = current
        if isinstance(container, list) and key.isdecimal() and len(key) < 10 and int(key) < len(container):
            current = container[int(key)]
        elif (container is scope or isinstance(container, Struct)) and key in own_variables(container):
            current = own_variables(container)[key]
        else:
            raise SceneError(f"the scene sets {owner}.{'.'.join(keys)}, which does not exist")
    if isinstance(container, list):
        container[int(key)] = _like(current, value)
    else:
        setattr(container, python_name(key), _like(current, value))


def _set_global(world: World, name: str, value: Scalar) -> None:
    if field := _FIELD.fullmatch(name):
        _set_field(world.globals, GLOBALS, field, value)
    elif name in own_variables(world.globals):
        setattr(world.globals, python_name(name), _like(own_variables(world.globals)[name], value))
    elif name in _SETTERS:
        _SETTERS[name](world, value)
    elif modules := [each for each in module_variables(world.program) if type(each.get(name)) in (int, float)]:
        for module in modules:
            module[name] = _like(module[name], value)
    else:
        raise SceneError(f"the scene sets global.{name}, which does not exist")


class SceneLog:
    """The latest scene, so that a recording of the World includes it. Get it with `world.part(SceneLog)`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._scene: Scene = ()
        self._step = -1
        self._is_applying = False

    def apply(self, scene: Scene) -> None:
        """Set the scene for the World's next step, or add to it."""
        step = self._world.clock.step + 1
        self._scene, self._step, self._is_applying = (self._scene if self._step == step else ()) + scene, step, True
        with self._world.playing:
            for change in scene:
                change.apply(self._world)
        self._is_applying = False

    @property
    def latest(self) -> Scene:
        """The scene that was set for the step just played, or that failed before it."""
        return self._scene if self._is_applying or self._step == self._world.clock.step else ()


def read_scene(node: Node) -> Scene:
    """The `scene` of a step's input."""
    return tuple(map(_read_change, node.items('a list of changes, such as [{"room": "level_2"}]')))


def _read_change(node: Node) -> Change:
    node.table([*get_args(Verb), "nth", "vars", "area", "tile"])
    verbs = [verb for verb in get_args(Verb) if verb in node]
    if len(verbs) != 1:
        raise node.error(f"a change has exactly one of the keys {', '.join(get_args(Verb))}")
    (verb,) = verbs
    node.table([verb, *_KEYS[verb]])
    variables = tuple((name, _read_value(name, value)) for name, value in node.get("vars", {}).entries().items())
    change = Change(verb, node.get(verb).text(), variables, node.get("nth", 1).integer(1))
    if (area := node.get("area")).given:
        left, top, right, bottom = (edge.number() for edge in area.items("[left, top, right, bottom]", [4]))
        change = change._replace(area=(left, top, right, bottom))
    return change._replace(tile=node.get("tile", 0).integer(0, ALL_BITS))


def _read_value(name: str, node: Node) -> Scalar:
    if not _is_variable_name(name):
        raise node.key_error(f"'{name}' is not a variable's name")
    return node.value if isinstance(node.value, (bool, str)) and not _needs_number(name) else float(node.number())


def _is_variable_name(name: str) -> bool:
    return _FIELD.fullmatch(name) is not None or (name.isascii() and name.isidentifier())


def _needs_number(name: str) -> bool:
    return name in ("x", "y") or _ALARM.fullmatch(name) is not None


def check_storable(change: Change) -> None:
    """Raise SceneError if a trace that held this change's variables could not be read."""
    for name, value in change.variables:
        if not _is_variable_name(name):
            raise SceneError(f"a trace cannot name the variable {name}")
        if _needs_number(name) if isinstance(value, (bool, str)) else not abs(value) <= MAX_NUMBER:
            raise SceneError(f"{name} can only be set to a number from {-MAX_NUMBER:,} to {MAX_NUMBER:,}")
