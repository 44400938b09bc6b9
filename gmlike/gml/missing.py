"""Messages for built-ins that GameMaker has and gmlike lacks, as opposed to names that neither knows."""

from __future__ import annotations

from gmlike.values.names import FUNCTION_NAMES

# Families that are out of scope, by name prefix.
_OUT_OF_SCOPE = {
    ("physics_", "phy_"): "Box2D physics",
    ("d3d_", "vertex_"): "3D",
    ("network_", "http_", "steam_", "rollback_", "cloud_", "gxc_"): "networking",
    ("external_",): "native extensions",
}

# `check` reports these as 3D. A running game skips them, since libraries for 2D text and light call them too.
SKIPPED_3D = frozenset({"vertex_position_3d", "vertex_normal"})

# GameMaker's built-in variables that must be reported, not treated as a game's own, if the registry lacks them.
_VARIABLES = frozenset({
    "application_surface", "async_load", "audio_bus_main", "browser_height", "browser_width", "cache_directory",
    "cursor_sprite", "debug_mode", "drawn_by_sequence", "event_action", "event_data",
    "font_texture_page_size", "game_display_name", "game_id", "game_project_name", "game_save_id",
    "os_browser", "os_device", "os_type", "os_version", "view_surface_id", "webgl_enabled",
    *(f"phy_{name}" for name in (
        "active", "angular_damping", "angular_velocity", "bullet", "col_normal_x", "col_normal_y", "collision_points",
        "collision_x", "collision_y", "com_x", "com_y", "dynamic", "fixed_rotation", "inertia", "kinematic",
        "linear_damping", "linear_velocity_x", "linear_velocity_y", "mass", "position_x", "position_xprevious",
        "position_y", "position_yprevious", "rotation", "sleeping", "speed", "speed_x", "speed_y",
    )),
})  # fmt: skip


def _scope_note(name: str) -> str:
    family = next((family for starts, family in _OUT_OF_SCOPE.items() if name.startswith(starts)), None)
    return f": {family} is out of its scope" if family else ""


def missing_function(name: str) -> str | None:
    """The message for a call of an unregistered name, if it is one of GameMaker's functions."""
    if name in FUNCTION_NAMES or _scope_note(name):
        return f"gmlike does not have the built-in function {name}{_scope_note(name)}"
    return None


def missing_variable(name: str) -> str | None:
    """The message for a use of an unregistered name, if it is one of GameMaker's variables."""
    return f"gmlike does not have the built-in variable {name}{_scope_note(name)}" if name in _VARIABLES else None
