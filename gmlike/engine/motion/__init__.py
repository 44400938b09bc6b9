"""Built-in motion: speeds, movement functions and paths."""

from __future__ import annotations

from gmlike.engine.motion import speeds
from gmlike.engine.motion.movers import wake
from gmlike.engine.motion.phase import move_instances
from gmlike.engine.variables import Real

__all__ = ["MotionMembers", "move_instances", "wake"]


class MovingMethods:
    """The functions that change an instance's speed or position."""

    motion_set = speeds.motion_set
    motion_add = speeds.motion_add
    move_towards_point = speeds.move_towards_point


class MotionMembers(MovingMethods):
    """GML's motion variables and functions, as members of Instance."""

    hspeed = speeds.Component(0.0)
    vspeed = speeds.Component(0.0)
    speed = speeds.Speed(0.0)
    direction = speeds.Direction(0.0)
    friction = speeds.Force(0.0)
    gravity = speeds.Force(0.0)
    gravity_direction = Real(270.0)
