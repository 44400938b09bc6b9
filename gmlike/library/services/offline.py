"""How the functions of a service answer on a PC that is offline and lacks that service."""

from __future__ import annotations

import re

from gmlike.assets.extensions import Scalar

# By the prefixes that GameMaker, or the usual extensions, give their functions.
_SERVICES = {
    "Steam": "steam",
    "Discord": "_*(np|[dD]iscord|rousr_dissonance)",
    "the console": "ps4|ps5|psn|xboxone|xboxlive|switch|matchmaking",
    "the app store": "uwp|win8|winphone|mac|iap|achievement|push",
    "the online service": "ads|facebook|playhaven|pocketchange|immersion|cloud|gxc?|wallpaper",
}
# The services that extensions provide. In another extension, a name like `switch_on` means something else.
EXTENSION_SERVICES = ("Steam", "Discord")
_RETURNS_TEXT = re.compile(
    r".*(name|language|languages|accesstoken|_text|name_sync|(name|tag)_for_(user|pad))"
    r"|steam_(file_read|lobby_(list_)?get_data|get_friend_rich_presence)|facebook_status"
)
_RETURNS_REQUEST = re.compile(r"steam_(create_leaderboard|(down|up)load_.*|ugc_(download|.*_item|.*_query.*))")


def service_of(function: str) -> str | None:
    """The service that a function belongs to, if any."""
    return next((service for service, prefix in _SERVICES.items() if re.match(f"({prefix})_", function)), None)


def offline_result(function: str) -> Scalar:
    """An empty string for a name or a text, -1 for a request that cannot be sent, and otherwise 0."""
    if _RETURNS_TEXT.fullmatch(function):
        return ""
    return -1.0 if _RETURNS_REQUEST.fullmatch(function) else 0.0
