"""Helpers for the dot operator and `with`. They give access to instances and structs only."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar, overload

from gmlike.engine.events.alarms import Alarms
from gmlike.engine.instance import Instance, ObjectType
from gmlike.engine.tables.program import Scope
from gmlike.engine.tables.untyped import untyped
from gmlike.engine.targets import T, find_instance, find_object, in_with_order, select
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.values import ALL, GLOBAL, NOONE, OTHER, SELF, Function, HasVariables, Reference, Struct, Value, describe
from gmlike.values.callables import is_script
from gmlike.values.python_structs import StructView, is_plain_object
from gmlike.values.work import SCAN, VISIT, spend

S = TypeVar("S", bound=HasVariables)


def _single(caller: Scope, value: Value) -> Scope | None:
    """The scope behind a value that cannot mean several instances."""
    if isinstance(value, HasVariables):
        return find_instance(caller, value) or value
    if isinstance(value, Function):
        return value.statics
    if isinstance(value, (int, float)):
        keywords: dict[float, Scope] = {SELF: caller, OTHER: caller.world.other, GLOBAL: caller.world.globals}
        return keywords.get(value) or find_instance(caller, value)
    if is_script(value):
        return caller.world.functions.get(value).statics
    return StructView(value, caller.world) if is_plain_object(value) else None


def _is_unreachable(instance: Instance, caller: Scope) -> bool:
    """Whether a dot on a destroyed instance is an error. `self` and `other` stay usable, even through a variable."""
    world = caller.world
    is_in_use = instance is caller or instance is world.other or instance in world.roster.visited_after_destruction
    return instance.__purged__ or (world.rules.destroyed_instance_is_unreachable and not is_in_use)


def _scopes(caller: Scope, value: Value) -> Sequence[Scope]:
    if (cls := find_object(caller.world, value)) is not None:
        if instances := select(caller, cls):
            return instances
        raise GameError(f"there is no instance of {cls.__asset_name__}")
    if (scope := _single(caller, value)) is not None:
        if isinstance(scope, Instance) and scope.__destroyed__ and _is_unreachable(scope, caller):
            raise GameError(f"{describe(scope)} has been destroyed")
        return (scope,)
    if isinstance(value, (int, float)):
        if value == ALL and (instances := select(caller, ALL)):
            return instances
        if value != NOONE:
            raise GameError(f"there is no instance or object {value:.12g}")
    elif (number := untyped(value, "object")) is not None:
        return _scopes(caller, number)
    raise GameError(f"a dot needs an instance or a struct before it, not {describe(value)}")


@overload
def one(caller: Scope, value: type[T]) -> T: ...
@overload
def one(caller: Scope, value: S) -> S: ...
@overload
def one(caller: Scope, value: object) -> Value: ...
def one(caller: Scope, value: Value) -> Value:
    """What `value.name` reads from. For an object that is its first instance."""
    kind = type(value)
    if (type(kind) is ObjectType and not value.__destroyed__) or kind is Struct:
        return value
    if kind is ObjectType and (instances := select(caller, value)):
        return instances[0]
    return _scopes(caller, value)[0]


class InstanceGroup:
    """A proxy for all instances of an object in an assignment: it reads from the first and writes to each."""

    __scopes__: list[Scope]

    def __init__(self, scopes: Sequence[Scope]) -> None:
        spend(len(scopes), VISIT)
        vars(self)["__scopes__"] = list(scopes)

    def __getattr__(self, attribute: str) -> Value:
        return getattr(self.__scopes__[0], attribute)

    def __setattr__(self, attribute: str, value: Value) -> None:
        for scope in self.__scopes__:
            setattr(scope, attribute, value)


@overload
def every(caller: Scope, value: type[T]) -> T: ...
@overload
def every(caller: Scope, value: S) -> S: ...
@overload
def every(caller: Scope, value: object) -> Value: ...
def every(caller: Scope, value: Value) -> Value:
    """What `value.name = ...` writes to."""
    if (value.__class__.__class__ is ObjectType and not value.__destroyed__) or value.__class__ is Struct:
        return value
    scopes = _scopes(caller, value)
    if len(scopes) == 1 or (caller.world.rules.object_assignment_sets_first and value != ALL):
        return scopes[0]
    return InstanceGroup(scopes)


def id_of(scope: Value) -> Value:
    """A scope's `id`: an instance is its own, and a struct may have a variable of that name."""
    return scope if isinstance(scope, Instance) else scope.id


def first_alarm(value: Value) -> Value:
    """`a.alarm` with no index: an instance's alarm 0, or a struct's variable of that name."""
    return value[0] if isinstance(value, Alarms) else value


def placed(world: World, name: str) -> Value:
    """The instance that the room editor gave this name; while there is none, the id that it will have."""
    number = world.rooms.ids.named.get(name, NOONE)
    return world.roster.by_id.get(number) or float(number)


@overload
def within(caller: Scope, target: type[T], *, always: bool = False) -> Iterator[T]: ...
@overload
def within(caller: Scope, target: S, *, always: bool = False) -> Iterator[S]: ...
@overload
def within(caller: Scope, target: object, *, always: bool = False) -> Iterator[Value]: ...
def within(caller: Scope, target: Value, *, always: bool = False) -> Iterator[Scope]:
    """The scopes that `with (target)` visits, with the caller as `other` meanwhile.

    The instances are listed first, so it skips those created during the loop. `always` is for the keywords `self` and
    `other`, which stay usable until the end of an event that has destroyed them.
    """
    world = caller.world
    if always or isinstance(target, Struct):
        scopes: Sequence[Scope] = (target,)
    elif id(type(target)) in world.roster.blueprints and target.__active__:
        scopes, always = (target,), world.rules.with_visits_destroyed
    elif isinstance(target, (int, float)) and target in (SELF, OTHER, GLOBAL):
        scopes, always = _scopes(caller, target), True
    elif isinstance(target, Function):
        scopes = (target.statics,)
    elif target is None:
        scopes = ()
    elif not isinstance(target, (Reference, int, float)) and (scope := _single(caller, target)) is not None:
        scopes = (scope,)
    else:
        try:
            scopes = in_with_order(caller, target)
            spend(len(scopes), SCAN)
        except ArgumentError:
            raise GameError(f"'with' needs an object, an instance or a struct, not {describe(target)}") from None
        always = world.rules.with_visits_destroyed
    before, world.other, space = world.other, caller, world.events.space
    try:
        for scope in world.events.noting_spaces(scopes) if world.rooms.ui else scopes:
            if not isinstance(scope, Instance) or scope.__active__:
                yield scope
            elif always:
                yield from _visit_inactive(scope)
    finally:
        world.other, world.events.space = before, space


def _visit_inactive(instance: Instance) -> Iterator[Instance]:
    visited = instance.world.roster.visited_after_destruction
    count = len(visited)
    if instance.__destroyed__:
        visited.append(instance)
    try:
        yield instance
    finally:
        del visited[count:]
