"""The game's macros and enums."""

PACE = 8
