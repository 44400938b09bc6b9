"""The mouse pointer in the window, in a view and on the screen."""

from __future__ import annotations

from gmlike.engine.scenery.cameras import VIEW_COUNT
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.display.window import window_get_x, window_get_y
from gmlike.library.mouse import mouse_x, mouse_y
from gmlike.library.registry import builtin


class Pointer:
    """The pointer's position in the previous step, and whether the game has locked it."""

    def __init__(self, world: World) -> None:
        self._mouse = world.mouse
        self.locked = False
        self._save_position()
        world.hooks.after_step.append(self._save_position)

    def _save_position(self) -> None:
        self.previous = self._mouse.x, self._mouse.y


@builtin(effect="reads")
def window_mouse_get_x(world: World) -> float:
    """The pointer's x in the window."""
    return world.mouse.x


@builtin(effect="reads")
def window_mouse_get_y(world: World) -> float:
    """The pointer's y in the window."""
    return world.mouse.y


@builtin
def window_mouse_set(world: World, x: int, y: int) -> None:
    """Move the pointer to a point in the window. This applies from the next step until the player moves the mouse."""
    world.mouse.move(x, y)


@builtin
def window_mouse_get_delta_x(world: World) -> float:
    """How far right the pointer has moved since the last step."""
    return world.mouse.x - world.part(Pointer).previous[0]


@builtin
def window_mouse_get_delta_y(world: World) -> float:
    """How far down the pointer has moved since the last step."""
    return world.mouse.y - world.part(Pointer).previous[1]


@builtin
def window_mouse_set_locked(world: World, enable: bool) -> None:
    """Store whether the pointer is locked. The real pointer is never locked."""
    world.part(Pointer).locked = enable


@builtin
def window_mouse_get_locked(world: World) -> bool:
    """Whether the game has locked the pointer."""
    return world.part(Pointer).locked


def _mouse_in_view(world: World, view: int) -> tuple[float, float]:
    if view not in range(VIEW_COUNT):
        raise ArgumentError(view, f"a view from 0 to {VIEW_COUNT - 1}")
    views, pointer = world.scenery.views, world.scenery.pointer
    if not views.enabled:
        return pointer.position
    return pointer.through([views.projection(view)], world.mouse.x, world.mouse.y)


@builtin(effect="reads")
def window_view_mouse_get_x(world: World, id_: int) -> float:
    """The pointer's x in the room, as seen through one view."""
    return _mouse_in_view(world, id_)[0] // 1


@builtin(effect="reads")
def window_view_mouse_get_y(world: World, id_: int) -> float:
    """The pointer's y in the room, as seen through one view."""
    return _mouse_in_view(world, id_)[1] // 1


@builtin(effect="reads")
def window_views_mouse_get_x(world: World) -> float:
    """The same as `mouse_x`."""
    return mouse_x(world)


@builtin(effect="reads")
def window_views_mouse_get_y(world: World) -> float:
    """The same as `mouse_y`."""
    return mouse_y(world)


@builtin(effect="reads")
def display_mouse_get_x(world: World) -> float:
    """The pointer's x on the screen."""
    return world.mouse.x + window_get_x(world)


@builtin(effect="reads")
def display_mouse_get_y(world: World) -> float:
    """The pointer's y on the screen."""
    return world.mouse.y + window_get_y(world)


@builtin
def display_mouse_set(world: World, x: int, y: int) -> None:
    """Move the pointer to a point on the screen. This applies from the next step until the player moves the mouse."""
    world.mouse.move(x - window_get_x(world), y - window_get_y(world))
