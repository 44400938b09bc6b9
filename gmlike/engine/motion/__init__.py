"""Built-in motion: speeds, movement functions and paths."""

from __future__ import annotations

from gmlike.engine.motion import contact, following, placing, planning, sliding, speeds
from gmlike.engine.motion.following import follow_path
from gmlike.engine.motion.phase import move_instances
from gmlike.engine.motion.speeds import wake
from gmlike.engine.variables import Real

__all__ = ["MotionMembers", "follow_path", "move_instances", "wake"]


class MotionMembers(following.PathVariables):
    """GML's motion variables and functions, as members of Instance."""

    hspeed = speeds.Component(0.0)
    vspeed = speeds.Component(0.0)
    speed = speeds.Speed(0.0)
    direction = speeds.Direction(0.0)
    friction = speeds.Force(0.0)
    gravity = speeds.Force(0.0)
    gravity_direction = Real(270.0)

    motion_set = speeds.motion_set
    motion_add = speeds.motion_add
    move_towards_point = speeds.move_towards_point
    move_and_collide = sliding.move_and_collide
    move_contact_solid = contact.move_contact_solid
    move_contact_all = contact.move_contact_all
    move_outside_solid = contact.move_outside_solid
    move_outside_all = contact.move_outside_all
    move_bounce_solid = contact.move_bounce_solid
    move_bounce_all = contact.move_bounce_all
    move_snap = placing.move_snap
    move_wrap = placing.move_wrap
    move_random = placing.move_random
    place_snapped = placing.place_snapped
    mp_linear_step = planning.mp_linear_step
    mp_linear_step_object = planning.mp_linear_step_object
    mp_linear_path = planning.mp_linear_path
    mp_linear_path_object = planning.mp_linear_path_object
    mp_potential_step = planning.mp_potential_step
    mp_potential_step_object = planning.mp_potential_step_object
    mp_potential_path = planning.mp_potential_path
    mp_potential_path_object = planning.mp_potential_path_object
    path_start = following.path_start
    path_end = following.path_end
