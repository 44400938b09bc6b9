"""Collision queries and events."""

from __future__ import annotations

from gmlike.engine.collisions import areas, distances, places, positions
from gmlike.engine.collisions.events import run_collision_events
from gmlike.engine.collisions.spaces import SpaceVariables

__all__ = ["CollisionMethods", "run_collision_events"]


class CollisionMethods(SpaceVariables):
    """GML's collision functions and the variables about collision spaces, as members of Instance."""

    place_meeting = places.place_meeting
    place_empty = places.place_empty
    place_free = places.place_free
    instance_place = places.instance_place
    position_meeting = positions.position_meeting
    position_empty = positions.position_empty
    instance_position = positions.instance_position
    collision_point = areas.collision_point
    collision_line = areas.collision_line
    collision_rectangle = areas.collision_rectangle
    collision_ellipse = areas.collision_ellipse
    collision_circle = areas.collision_circle
    distance_to_point = distances.distance_to_point
    distance_to_object = distances.distance_to_object
    instance_nearest = distances.instance_nearest
    instance_furthest = distances.instance_furthest
    instance_place_list = places.instance_place_list
    instance_position_list = positions.instance_position_list
    position_destroy = positions.position_destroy
    position_change = positions.position_change
    collision_point_list = areas.collision_point_list
    collision_line_list = areas.collision_line_list
    collision_rectangle_list = areas.collision_rectangle_list
    collision_ellipse_list = areas.collision_ellipse_list
    collision_circle_list = areas.collision_circle_list
