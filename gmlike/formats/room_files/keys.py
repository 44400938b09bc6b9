"""The keys at the top of a room file."""

PROFILE_FLAGS = ("copy_on_write", "short_circuit", "legacy_other", "legacy_numbers", "legacy_json", "truncate_repeat")
PROFILE_KEYS = ("collision", "target", "dialect", "gamemaker", "order", *PROFILE_FLAGS)
# Each is a table of assets by name, and a field of Game.
SECTIONS = {
    "sprites": "a sprite",
    "backgrounds": "a background",
    "tilesets": "a tile set",
    "objects": "an object",
    "paths": "a path",
    "timelines": "a timeline",
    "curves": "a curve",
    "fonts": "a font",
    "sounds": "a sound",
    "audio_groups": "an audio group",
    "shaders": "a shader",
    "sequences": "a sequence",
    "particle_systems": "a particle system",
}
# Only a game's top-level file may have these.
GAME_SETTING_KEYS = (
    "speed", "chosen_room", "python_startup", "extensions", "problems", "python_functions", "included_files",
    "texture_groups", "random_keys", "extension_details", "native_results", "ui_layers", "disable_sandbox",
    "interpolate_pixels",
)  # fmt: skip
_SHARED_KEYS = ("name", "about", *PROFILE_KEYS, "room", *SECTIONS, "scripts", *GAME_SETTING_KEYS)
ONE_ROOM_KEYS = ("exact_name", "tags", "views", "layers", "map", "tiled", "tilemaps", "instances")
GAME_KEYS = (*_SHARED_KEYS, "rooms", "room_numbering")
ROOM_KEYS = (*_SHARED_KEYS, *ONE_ROOM_KEYS)
# A reference case is a room file that also holds a run's input and expected results.
CASE_KEYS = ("doubt", "input", "steps", "watch", "expected", "checksum")

# Hints for misplaced keys: in TOML, a key written below a [header] belongs to that table.
TOP_LEVEL_HINTS = dict.fromkeys(
    (
        "about", *PROFILE_KEYS, "room", "rooms", "room_numbering", "scripts", "instances", "views", "python_startup",
        "tiled",
    ),
    "It belongs at the top, above the first [table]",
)  # fmt: skip
