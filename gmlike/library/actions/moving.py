"""The actions of the Move tab."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.errors import ArgumentError
from gmlike.library.actions.common import apply_relative, argument_relative, call_builtin, relative_point
from gmlike.library.registry import builtin
from gmlike.values import Value

# The directions of Move Fixed's arrows, from bottom left to top right. The middle button means stop.
_ARROWS = (225.0, 270.0, 315.0, 180.0, None, 0.0, 135.0, 90.0, 45.0)


@builtin
def action_move(self: Instance, directions: str, speed: float) -> None:
    """Start moving in a direction chosen at random from the arrows ticked in the Move Fixed action."""
    if len(directions) != len(_ARROWS):
        raise ArgumentError(directions, "nine characters, each 0 or 1")
    if "1" not in directions:
        return
    while directions[arrow := int(call_builtin(self, "random", 9.0))] != "1":
        pass
    direction = _ARROWS[arrow]
    self.speed = 0.0 if direction is None else apply_relative(self.world, self.speed, speed)
    self.direction = direction or 0.0


@builtin
def action_set_motion(self: Instance, direction: float, speed: float) -> None:
    """Set the direction and speed or, with Relative ticked, add that motion to the current one."""
    if argument_relative(self.world):
        call_builtin(self, "motion_add", direction, speed)
    else:
        self.direction = direction
        self.speed = speed


@builtin
def action_move_point(self: Instance, x: float, y: float, speed: float) -> None:
    """Start to move towards a point."""
    call_builtin(self, "move_towards_point", *relative_point(self, x, y), speed)


@builtin
def action_set_hspeed(self: Instance, speed: float) -> None:
    """Set the horizontal speed."""
    self.hspeed = apply_relative(self.world, self.hspeed, speed)


@builtin
def action_set_vspeed(self: Instance, speed: float) -> None:
    """Set the vertical speed."""
    self.vspeed = apply_relative(self.world, self.vspeed, speed)


@builtin
def action_set_gravity(self: Instance, direction: float, gravity: float) -> None:
    """Set the direction and strength of gravity."""
    self.gravity_direction = apply_relative(self.world, self.gravity_direction, direction)
    self.gravity = apply_relative(self.world, self.gravity, gravity)


@builtin
def action_set_friction(self: Instance, friction: float) -> None:
    """Set the friction."""
    self.friction = apply_relative(self.world, self.friction, friction)


@builtin
def action_reverse_xdir(self: Instance) -> None:
    """Reverse the horizontal speed."""
    self.hspeed = -self.hspeed


@builtin
def action_reverse_ydir(self: Instance) -> None:
    """Reverse the vertical speed."""
    self.vspeed = -self.vspeed


@builtin
def action_move_to(self: Instance, x: float, y: float) -> None:
    """Jump to a position."""
    self.x, self.y = relative_point(self, x, y)


@builtin
def action_move_start(self: Instance) -> None:
    """Jump to where the instance was created."""
    self.x, self.y = self.xstart, self.ystart


@builtin
def action_move_random(self: Instance, hsnap: float, vsnap: float) -> None:
    """Jump to a free position on a grid, chosen at random."""
    call_builtin(self, "move_random", hsnap, vsnap)


@builtin
def action_snap(self: Instance, hsnap: float, vsnap: float) -> None:
    """Jump to the nearest point of a grid."""
    call_builtin(self, "move_snap", hsnap, vsnap)


@builtin
def action_wrap(self: Instance, axes: int) -> None:
    """Wrap to the opposite side when moving out of the room. `axes` is 0 horizontal, 1 vertical or 2 both."""
    rooms = self.world.rooms
    if axes in (0, 2):
        self.x = _wrapped(self.x, self.hspeed, rooms.width, self.sprite_width)
    if axes in (1, 2):
        self.y = _wrapped(self.y, self.vspeed, rooms.height, self.sprite_height)


def _wrapped(position: float, speed: float, room_size: float, own_size: float) -> float:
    if speed < 0 and position < 0:
        return position + room_size + own_size
    if speed > 0 and position >= room_size:
        return position - room_size - own_size
    return position


@builtin
def action_move_contact(self: Instance, direction: float, maximum: float, against_all: bool) -> None:
    """Move in a direction until touching a solid instance, or any instance if `against_all` is true."""
    call_builtin(self, "move_contact_all" if against_all else "move_contact_solid", direction, maximum)


@builtin
def action_bounce(self: Instance, precise: bool, against_all: bool) -> None:
    """Bounce off solid instances, or off all instances if `against_all` is true."""
    call_builtin(self, "move_bounce_all" if against_all else "move_bounce_solid", precise)


@builtin
def action_path(self: Instance, path: Value, speed: float, end_action: float, is_absolute: bool) -> None:
    """Start to follow a path."""
    call_builtin(self, "path_start", path, speed, end_action, is_absolute)


@builtin
def action_path_end(self: Instance) -> None:
    """Stop following the path."""
    call_builtin(self, "path_end")


@builtin
def action_path_position(self: Instance, position: float) -> None:
    """Set how far along its path the instance is, from 0 to 1."""
    self.path_position = apply_relative(self.world, self.path_position, position)


@builtin
def action_path_speed(self: Instance, speed: float) -> None:
    """Set the speed along the path."""
    self.path_speed = apply_relative(self.world, self.path_speed, speed)


@builtin
def action_linear_step(self: Instance, x: float, y: float, speed: float, stop_at_all: bool) -> None:
    """Take one step straight towards a point."""
    call_builtin(self, "mp_linear_step", *relative_point(self, x, y), speed, stop_at_all)


@builtin
def action_potential_step(self: Instance, x: float, y: float, speed: float, avoid_all: bool) -> None:
    """Take one step towards a point, steering around obstacles."""
    call_builtin(self, "mp_potential_step", *relative_point(self, x, y), speed, avoid_all)
