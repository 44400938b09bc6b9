"""The keys at the top of a room file."""

PROFILE_KEYS = ("collision", "target", "dialect")
DEFINITION_KEYS = ("sprites", "objects", "scripts", "paths")
GAME_KEYS = ("name", "about", *PROFILE_KEYS, "room", *DEFINITION_KEYS, "rooms")
ROOM_KEYS = (*GAME_KEYS[:-1], "map", "tilemaps", "instances")
# A reference case is a room file that also holds a run and its outcome.
CASE_KEYS = ("doubt", "input", "steps", "watch", "expected", "checksum")

# In TOML, a key written below a [header] lands in that table.
MISPLACED = dict.fromkeys(
    ("about", *PROFILE_KEYS, "room", "rooms", "scripts", "instances"), "It belongs at the top, above the first [table]"
)
