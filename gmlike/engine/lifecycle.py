"""Creating, counting, changing and destroying instances."""

from __future__ import annotations

import bisect
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias, cast, overload

from gmlike.assets import EVENTS
from gmlike.engine import activation
from gmlike.engine.events import alarms
from gmlike.engine.scenery.depth import put_on_layer
from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import T, Target, event_order_of, get_object, select
from gmlike.errors import ArgumentError, GameError
from gmlike.values import NOONE, SELF, Handle, Struct, Value, to_int
from gmlike.values.aliases import AsBool, AsInt, Noone
from gmlike.values.python_structs import viewed
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

_PRE_CREATE, _CREATE, _DESTROY, _CLEANUP = (EVENTS[name] for name in ("pre_create", "create", "destroy", "cleanup"))
# What `instance_change` takes from the new object, with the value for an object that does not say.
_TAKEN_FROM_OBJECT = {"sprite_index": None, "mask_index": None, "solid": False, "visible": True, "persistent": False}

_NOT_CREATED = -1.0

# What a new instance's variables can be given as.
Variables: TypeAlias = Struct | Mapping[str, Value] | None


def assign(instance: Instance, variables: Mapping[str, Value]) -> None:
    """Set variables by their Python names, in order."""
    for name, value in variables.items():
        if isinstance(member := getattr(type(instance), name, None), property) and member.fset is None:
            raise GameError(f"'{name}' is read-only")
        setattr(instance, name, value)


def run_create_events(instance: Instance, variables: Mapping[str, Value]) -> None:
    """Run a new instance's variable definitions, assign `variables` by their Python names, and run Create."""
    events = instance.world.events
    events.perform(instance, _PRE_CREATE)
    assign(instance, variables)
    events.perform(instance, _CREATE)


def destroy(instance: Instance, *, destroy_event: AsBool) -> None:
    """Run an instance's Destroy and Clean Up events, during which it still exists, and then remove it."""
    if instance.__destroying__:
        return
    instance.__destroying__ = True
    world = instance.world
    try:
        if destroy_event:
            world.events.perform(instance, _DESTROY)
        world.events.perform(instance, _CLEANUP)
    finally:
        instance.__destroying__ = False
        world.roster.remove(instance)


def _starting_variables(var_struct: Value) -> Mapping[str, Value]:
    if isinstance(struct := viewed(var_struct), Struct) and not isinstance(var_struct, Mapping):
        return dict(vars(struct))
    if var_struct is None or isinstance(var_struct, Mapping):
        return var_struct or {}
    raise ArgumentError(var_struct, "a struct")


@overload
def instance_create(self: Scope, x: float, y: float, obj: type[T]) -> T: ...
@overload
def instance_create(self: Scope, x: float, y: float, obj: type[Instance] | str | float) -> Value: ...
def instance_create(self: Scope, x: float, y: float, obj: type[Instance] | str | float) -> Instance:
    """Create an instance at its object's own depth, as Studio 1.x does."""
    instance = self.world.roster.add(get_object(self.world, obj), x, y)
    run_create_events(instance, {})
    return instance


def _targets_another_room(scope: Scope) -> bool:
    if targeted_layers(scope.world) is scope.world.layers:
        return False
    scope.world.console.notice("no instance is made while layer_set_target_room names another room")
    return True


@overload
def instance_create_depth(
    self: Scope, x: float, y: float, depth: float, obj: type[T], var_struct: Variables = None
) -> T: ...
@overload
def instance_create_depth(
    self: Scope, x: float, y: float, depth: float, obj: type[Instance] | str | float, var_struct: Variables = None
) -> Value: ...
def instance_create_depth(
    self: Scope,
    x: float,
    y: float,
    depth: float,
    obj: type[Instance] | str | float,
    var_struct: Variables = None,
) -> Instance | float:
    """Create an instance at a depth. The variables of `var_struct` are assigned before its Create event."""
    if _targets_another_room(self):
        return _NOT_CREATED
    variables = _starting_variables(var_struct)
    instance = self.world.roster.add(get_object(self.world, obj), x, y)
    instance.depth = to_int(depth)
    run_create_events(instance, variables)
    return instance


@overload
def instance_create_layer(
    self: Scope, x: float, y: float, layer_id: str | Handle | float, obj: type[T], var_struct: Variables = None
) -> T: ...
@overload
def instance_create_layer(
    self: Scope,
    x: float,
    y: float,
    layer_id: str | Handle | float,
    obj: type[Instance] | str | float,
    var_struct: Variables = None,
) -> Value: ...
def instance_create_layer(
    self: Scope,
    x: float,
    y: float,
    layer_id: str | Handle | float,
    obj: type[Instance] | str | float,
    var_struct: Variables = None,
) -> Instance | float:
    """Create an instance on a layer. The variables of `var_struct` are assigned before its Create event."""
    if _targets_another_room(self):
        return _NOT_CREATED
    variables, cls = _starting_variables(var_struct), get_object(self.world, obj)
    # `layer` is -1 for an instance that has only a depth, and games pass it here to mean "at my depth".
    if layer_id == -1 and not isinstance(self, Struct):
        return instance_create_depth(self, x, y, cast("Instance", self).depth, cls, variables)
    layer = self.world.layers.get(layer_id)
    instance = self.world.roster.add(cls, x, y)
    put_on_layer(instance, layer)
    run_create_events(instance, variables)
    if layer.space and not layer.visible:
        self.world.roster.deactivate(instance)
    return instance


def instance_destroy(self: Scope, id: Target | None = SELF, execute_event_flag: AsBool = True) -> None:
    """Destroy this instance, another, or all of an object's. Clean Up runs even when Destroy is skipped."""
    if id is SELF and self.world.rules.destroy_repeats and not isinstance(self, Struct):
        destroy(cast("Instance", self), destroy_event=execute_event_flag)
    # GameMaker ignores a reference to something else, such as a time source.
    elif not isinstance(id, Handle):
        for instance in list(select(self, SELF if id is None else id)):
            if instance.__active__:
                destroy(instance, destroy_event=execute_event_flag)


def instance_copy(self: T, perf: AsBool) -> T:
    """Create an instance with this one's variables; with `perf`, its Create event then runs."""
    roster = self.world.roster
    copy = roster.add(type(self), self.x, self.y)
    roster.remove_from_lists(copy)
    own = {name: value for name, value in vars(copy).items() if name.startswith("__")}
    vars(copy).update(vars(self), **own)
    copy.__destroying__, copy.__placed__, copy.__indexed_as__, copy.__alarms__ = False, False, None, None
    copy.__path__ = self.__path__
    if self.__last_sequence__ is not None:
        copy.__sequence__ = copy.__last_sequence__ = None
    for slot, steps in enumerate(self.__alarms__ or ()):
        copy.alarm[slot] = steps
    copy.image_index, copy.timeline_running = self.image_index, self.timeline_running
    roster.add_to_lists(copy)
    if perf:
        run_create_events(copy, {})
    return cast("T", copy)


def instance_change(self: Instance, obj: type[Instance] | str | float, perf: AsBool) -> None:
    """Turn into an instance of another object; with `perf`, through Destroy, Clean Up and Create."""
    world = self.world
    cls = get_object(world, obj)
    if perf and not (self.__destroying__ or self.__destroyed__):
        world.events.perform(self, _DESTROY)
        world.events.perform(self, _CLEANUP)
    blueprint, active = world.roster.blueprint(cls), self.__active__
    if active:
        world.roster.remove_from_lists(self)
    self.__class__, self.__blueprint__, self.__order__ = cls, blueprint, world.roster.next_order()
    for name, default in _TAKEN_FROM_OBJECT.items():
        setattr(self, name, blueprint.settings.get(name, default))
    if world.profile.dialect == "1.x":
        self.depth = blueprint.settings.get("depth", 0)
    if active:
        world.roster.add_to_lists(self)
    if perf:
        run_create_events(self, {})


def instance_number(self: Scope, obj: Target) -> int:
    """How many active instances an object and its children have."""
    return len(select(self, obj))


def instance_exists(self: Scope, obj: Target | Struct | None) -> bool:
    """Whether an instance is active, or an object has an active instance."""
    if obj is None or isinstance(obj, Struct):
        return False
    # Any number may be asked about. Games keep -1 for "none", which is also `self`. They also ask about what a
    # collision query returned, to tell an instance from a tile map.
    try:
        return bool(select(self, obj))
    except ArgumentError:
        if isinstance(obj, (int, float)) or (isinstance(obj, Handle) and obj.kind == "tilemap"):
            return False
        raise


@overload
def instance_find(self: Scope, obj: type[T], n: AsInt) -> T | Noone: ...
@overload
def instance_find(self: Scope, obj: T, n: AsInt) -> T | Noone: ...
@overload
def instance_find(self: Scope, obj: Target, n: AsInt) -> Value: ...
def instance_find(self: Scope, obj: Target, n: AsInt) -> Instance | float:
    """An object's active instance number `n`, counting from 0 at the oldest; or `noone`."""
    instances = select(self, obj)
    return instances[to_int(n)] if 0 <= n < len(instances) else NOONE


def instance_id_get(self: Scope, index: AsInt) -> Instance | float:
    """Instance number `index` of those that `instance_count` counts; or `noone`."""
    roster, place = self.world.roster, to_int(index)
    spend(len(roster.lingering), VISIT)
    for destroyed in sorted(roster.lingering, key=event_order_of):
        its_place = bisect.bisect_left(roster.active, destroyed.__event_order__, key=event_order_of)
        if its_place == place:
            return destroyed
        if its_place > place:
            break
        place -= 1
    return roster.active[place] if index >= 0 and place < len(roster.active) else NOONE


class LifecycleMethods:
    """GML's instance functions, as methods of Instance."""

    instance_number = instance_number
    instance_exists = instance_exists
    instance_find = instance_find
    instance_id_get = instance_id_get
    alarm_get = alarms.alarm_get
    instance_create_depth = instance_create_depth
    instance_create_layer = instance_create_layer
    instance_destroy = instance_destroy
    instance_copy = instance_copy
    instance_change = instance_change
    alarm_set = alarms.alarm_set
    instance_activate_all = activation.instance_activate_all
    instance_activate_object = activation.instance_activate_object
    instance_activate_region = activation.instance_activate_region
    instance_activate_layer = activation.instance_activate_layer
    instance_deactivate_all = activation.instance_deactivate_all
    instance_deactivate_object = activation.instance_deactivate_object
    instance_deactivate_region = activation.instance_deactivate_region
    instance_deactivate_layer = activation.instance_deactivate_layer
