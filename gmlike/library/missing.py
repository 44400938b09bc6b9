"""The names that GameMaker knows, and messages for those that gmlike lacks, as opposed to names that neither knows."""

from __future__ import annotations

from gmlike.library.registry import constants
from gmlike.library.shared import numbered, words_in
from gmlike.values.names import FUNCTION_NAMES

KNOWN_FUNCTIONS = FUNCTION_NAMES | words_in("other_functions.txt")
# Every version from 2.3 on has these, so no game can have meant a function of its own by one of these names.
LONG_STANDING_FUNCTIONS = FUNCTION_NAMES - words_in("newer_functions.txt")
STRUCT_FIELDS = words_in("struct_fields.txt")

# No public source gives these values, so gmlike numbers them itself. Only functions that it lacks would use them.
STAND_IN_CONSTANTS = {
    **numbered(
        "ps5_gamepad_trigger_effect_state_",
        """off feedback_standby feedback_active weapon_standby weapon_pulling weapon_fired vibration_standby
        vibration_active intercepted""",
    ),
    **numbered("ps5_gamepad_vibration_mode_", "advanced compatible", 1),
    **numbered(
        "rollback_",
        """connected_to_peer synchronizing_with_peer synchronized_with_peer disconnected_from_peer game_interrupted
        game_resumed game_full game_info connection_rejected protocol_rejected end_game chat_message player_prefs
        high_latency connect_info connect_error""",
    ),
    **{f"debug_input_filter_{name}": float(1 << bit) for bit, name in enumerate(("keyboard", "mouse", "touch"))},
    "network_config_message_size_limit": 8.0,
    "bboxkind_spine": 4.0,
}
# Few versions have all of these, so a game may use one's name for a variable.
PLATFORM_CONSTANTS = STAND_IN_CONSTANTS | {
    name: float(value) for name, value in (word.split("=") for word in sorted(words_in("platform_constants.txt")))
}
constants(PLATFORM_CONSTANTS)

# Families that are out of scope, by name prefix.
_OUT_OF_SCOPE = {
    ("physics_", "phy_"): "Box2D physics",
    ("d3d_",): "3D",
    ("network_", "rollback_"): "networking",
    ("skeleton_", "draw_skeleton"): "Spine",
}

# GameMaker's built-in variables that must be reported, not treated as a game's own, if the registry lacks them.
_VARIABLES = frozenset({
    "iap_data", "in_collision_tree", "wallpaper_config", "wallpaper_subscription_data",
    *(f"rollback_{name}" for name in (
        "api_server", "confirmed_frame", "current_frame", "event_id", "event_param", "game_running",
    )),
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
    return f"gmlike does not have the built-in function {name}{_scope_note(name)}" if name in KNOWN_FUNCTIONS else None


def missing_variable(name: str) -> str | None:
    """The message for a use of an unregistered name, if it is one of GameMaker's variables."""
    return f"gmlike does not have the built-in variable {name}{_scope_note(name)}" if name in _VARIABLES else None
