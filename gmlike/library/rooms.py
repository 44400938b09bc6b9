"""Switching rooms, reading their properties and changing their starting contents."""

from __future__ import annotations

from dataclasses import replace

from gmlike.assets import Placement, Room, View
from gmlike.engine.scenery.cameras import VIEW_COUNT, Cameras, Views
from gmlike.engine.targets import get_object
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.cameras import views_of
from gmlike.library.registry import builtin, setter, variable, whole_variable
from gmlike.values import Value, to_int, truthy

NO_ROOM = -1.0


def _neighbour(world: World, value: Value, offset: int) -> Room | None:
    """The room `offset` places away in the room order, if any. Rooms added at run time are not in that order."""
    order, found = [room.index for room in world.game.rooms], world.catalog.find(Room, value)
    if found is None or found.index not in order:
        return None
    position = order.index(found.index) + offset
    return world.catalog.get(Room, order[position]) if 0 <= position < len(order) else None


def _goto_neighbour(world: World, offset: int, word: str) -> None:
    if neighbour := _neighbour(world, world.rooms.current, offset):
        world.rooms.goto(neighbour)
    elif world.profile.windows:
        raise GameError(f"there is no room {word} {world.rooms.current.name}")


def _change(world: World, index: Value, **fields: Value) -> None:
    world.catalog.put(replace(world.catalog.get(Room, index), **fields))


def _new_name(world: World) -> str:
    return f"__newroom{len(world.catalog.all(Room)) - len(world.game.rooms)}"


@builtin
def room_goto(world: World, index: Value) -> None:
    """Go to a room once this event is over."""
    world.rooms.goto(world.catalog.get(Room, index))


@builtin
def room_goto_next(world: World) -> None:
    """Go to the next room. In the last room, HTML5 stays and Windows stops with an error."""
    _goto_neighbour(world, 1, "after")


@builtin
def room_goto_previous(world: World) -> None:
    """Go to the previous room. In the first room, HTML5 stays and Windows stops with an error."""
    _goto_neighbour(world, -1, "before")


@builtin
def room_restart(world: World) -> None:
    """Restart the current room once this event is over."""
    world.rooms.restart()


@builtin(effect="reads")
def room_next(world: World, numb: Value) -> Room | float:
    """The room after a room, or -1."""
    return _neighbour(world, numb, 1) or NO_ROOM


@builtin(effect="reads")
def room_previous(world: World, numb: Value) -> Room | float:
    """The room before a room, or -1."""
    return _neighbour(world, numb, -1) or NO_ROOM


@builtin(effect="reads")
def room_exists(world: World, index: Value) -> bool:
    """Whether a value is a room."""
    return world.catalog.find(Room, index) is not None


@builtin(effect="reads")
def room_get_name(world: World, index: Value) -> str:
    """A room's name; for anything else, "" in HTML5 and "<undefined>" on Windows."""
    if (found := world.catalog.find(Room, index)) is None:
        return "<undefined>" if world.profile.windows else ""
    return found.name


@builtin
def room_add(world: World) -> Room:
    """Make an empty room."""
    return world.catalog.put(Room(name=_new_name(world), width=640, height=480))


@builtin
def room_duplicate(world: World, index: Value) -> Room:
    """Make a copy of a room."""
    copy = world.catalog.put(replace(world.catalog.get(Room, index), name=_new_name(world), index=None))
    world.rooms.ids.of(copy)
    return copy


@builtin
def room_assign(world: World, ind: Value, source: Value) -> None:
    """Replace everything in a room with another room's contents."""
    target = world.catalog.get(Room, ind)
    contents = replace(world.catalog.get(Room, source), name=target.name, index=target.index)
    room_instance_clear(world, target)
    world.rooms.ids.of(world.catalog.put(contents))


@builtin(whole=True)
def room_instance_add(world: World, index: Value, x: float, y: float, obj: Value) -> float:
    """Add an instance to those that a room starts with, and return the id that it will have."""
    target, cls = world.catalog.get(Room, index), get_object(world, obj)
    placement = Placement(object=world.roster.blueprint(cls).names[0], x=x, y=y)
    _change(world, target, instances=(*target.instances, placement))
    return float(world.rooms.ids.of(world.catalog.get(Room, target))[-1])


@builtin
def room_instance_clear(world: World, index: Value) -> None:
    """Make a room start with no instances."""
    target = world.catalog.get(Room, index)
    world.rooms.ids.forget(target)
    _change(world, target, instances=())


@builtin
def room_set_width(world: World, index: Value, w: int) -> None:
    """Set the width that a room starts with."""
    _change(world, index, width=w)


@builtin
def room_set_height(world: World, index: Value, h: int) -> None:
    """Set the height that a room starts with."""
    _change(world, index, height=h)


@builtin
def room_set_persistent(world: World, index: Value, val: bool) -> None:
    """Set whether a room starts persistent. A room whose state is already being kept is not affected."""
    _change(world, index, persistent=val)


def _views(world: World, rm: Value, vind: int) -> list[View]:
    if not 0 <= vind < VIEW_COUNT:
        raise ArgumentError(vind, f"a view from 0 to {VIEW_COUNT - 1}")
    return views_of(world.catalog.get(Room, rm))


@builtin
def room_set_view_enabled(world: World, index: Value, val: bool) -> None:
    """Set whether a room starts with views enabled."""
    _change(world, index, views_enabled=val)


@builtin
def room_set_viewport(
    world: World, rm: Value, vind: int, vis: bool, xport: int, yport: int, wport: int, hport: int
) -> None:
    """Set the starting visibility of one of a room's views, and its viewport in the window."""
    views = _views(world, rm, vind)
    views[vind] = replace(views[vind], visible=vis, port_x=xport, port_y=yport, port_width=wport, port_height=hport)
    _change(world, rm, views=tuple(views))


@builtin(effect="reads")
def room_get_viewport(world: World, rm: Value, vind: int) -> list[float]:
    """The starting settings of one of a room's viewports, as [visible, x, y, width, height]."""
    view = _views(world, rm, vind)[vind]
    return [float(number) for number in (view.visible, view.port_x, view.port_y, view.port_width, view.port_height)]


@builtin
def room_set_camera(world: World, rm: Value, vind: int, camera: Value) -> None:
    """Set the camera that one of a room's views starts with."""
    _views(world, rm, vind)
    world.rooms.chosen_cameras[world.catalog.get(Room, rm).index, vind] = camera


@builtin
def room_get_camera(world: World, rm: Value, vind: int) -> Value:
    """The camera that one of a room's views starts with."""
    _views(world, rm, vind)
    target, chosen = world.catalog.get(Room, rm), world.rooms.chosen_cameras
    if (target.index, vind) not in chosen:
        if target.index == world.rooms.current.index:
            return world.scenery.views.slots[vind].camera
        # A room's own cameras exist only while it is current, so add this one to those that outlast rooms.
        chosen[target.index, vind] = world.part(Cameras).add(Views(world, target).room_cameras[vind])
    return chosen[target.index, vind]


@variable
def room(world: World) -> Room:
    """The current room. Setting it is the same as `room_goto`."""
    return world.rooms.current


@setter
def set_room(world: World, value: Value) -> None:
    room_goto(world, value)


@variable
def room_first(world: World) -> Room:
    """The room in which the game starts."""
    return world.game.rooms[0]


@variable
def room_last(world: World) -> Room:
    """The last room in the game's order."""
    return world.game.rooms[-1]


@whole_variable
def room_width(world: World) -> float:
    """The current room's width."""
    return world.rooms.right


@setter
def set_room_width(world: World, value: Value) -> None:
    world.rooms.width = to_int(value)


@whole_variable
def room_height(world: World) -> float:
    """The current room's height."""
    return world.rooms.bottom


@setter
def set_room_height(world: World, value: Value) -> None:
    world.rooms.height = to_int(value)


@variable
def room_persistent(world: World) -> bool:
    """Whether the current room will be kept as it is when the game leaves it."""
    return world.rooms.persistent


@setter
def set_room_persistent(world: World, value: Value) -> None:
    world.rooms.persistent = truthy(value)
    _change(world, world.rooms.current, persistent=world.rooms.persistent)
