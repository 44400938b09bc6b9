"""Movement functions."""

from __future__ import annotations

from gmlike.library.registry import methods

methods("place_snapped", effect="reads")
methods(
    """motion_set motion_add move_towards_point move_and_collide move_contact_solid move_contact_all move_outside_solid
    move_outside_all move_bounce_solid move_bounce_all move_snap move_wrap move_random""",
    makes_structs=False,
)
