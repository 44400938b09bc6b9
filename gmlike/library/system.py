"""System information. Wherever gmlike runs, a game sees the same Windows PC, or a browser on that PC."""

from __future__ import annotations

from gmlike.engine.host.display import Display
from gmlike.engine.world import World
from gmlike.library.data_structures.maps import ds_map_create, ds_map_set
from gmlike.library.registry import builtin, constants, register, variable, whole_variable
from gmlike.profile import Profile
from gmlike.values import Handle, Pointer, Value

_SYSTEMS = {
    "unknown": -1, "windows": 0, "win32": 0, "macosx": 1, "psp": 2, "ios": 3, "android": 4, "symbian": 5, "linux": 6,
    "winphone": 7, "tizen": 8, "win8native": 9, "wiiu": 10, "3ds": 11, "psvita": 12, "bb10": 13, "ps4": 14,
    "xboxone": 15, "ps3": 16, "xbox360": 17, "uwp": 18, "tvos": 20, "switch": 21, "ps5": 22, "xboxseriesxs": 23,
    "gdk": 23, "operagx": 24, "gxgames": 24, "switch2": 25,
}  # fmt: skip
_BROWSERS = {
    "not_a_browser": -1, "unknown": 0, "ie": 1, "firefox": 2, "chrome": 3, "safari": 4, "safari_mobile": 5,
    "opera": 6, "windows_store": 8, "tizen": 9, "ie_mobile": 10, "edge": 11,
}  # fmt: skip
_DEVICES = {
    "ios_unknown": -1, "ios_iphone": 0, "ios_iphone_retina": 1, "ios_ipad": 2, "ios_ipad_retina": 3, "ios_iphone5": 4,
    "ios_iphone6": 5, "ios_iphone6plus": 6, "emulator": 256, "tablet": 2,
}  # fmt: skip
_PERMISSIONS = {"denied_dont_request": -2, "denied": -1, "granted": 0}
_CONNECT_TYPES = {"none": 0, "blocking": 1, "nonblocking": 2, "active": 3, "passive": 4}
_WINDOWS_10 = 655360.0
# Noon on 1 January 2020.
_BUILD_DATE = 43831.5

for _prefix, _table in {
    "os": _SYSTEMS, "browser": _BROWSERS, "device": _DEVICES, "os_permission": _PERMISSIONS,
    "network_connect": _CONNECT_TYPES,
}.items():  # fmt: skip
    constants({f"{_prefix}_{name}": float(number) for name, number in _table.items()})
constants({"GM_version": "1.0.0.0", "GM_runtime_version": Profile().runtime_version, "GM_build_date": _BUILD_DATE})
# A game that is told it runs from the editor looks for its project's folder, which it cannot reach.
constants({"GM_build_type": "exe", "GM_runtime_type": "gms2", "GM_is_sandboxed": True, "GM_project_filename": ""})


class Clipboard:
    """The game's own clipboard, which starts empty. The real clipboard is never used."""

    def __init__(self, world: World) -> None:
        self.text = ""


class Scheduler:
    """The thread scheduler resolution that the game has set, in milliseconds."""

    def __init__(self, world: World) -> None:
        self.resolution = 1


def _ignore_setting(*arguments: Value) -> None:
    """Does nothing: this setting only affects a phone, a browser or the compiler."""


register(
    _ignore_setting, "os_lock_orientation", "os_set_orientation_lock", "os_powersave_enable", "os_request_permission",
    "gml_release_mode", "browser_input_capture", "keyboard_virtual_show", "keyboard_virtual_hide",
    "keyboard_virtual_set_position", effect="reads",
)  # fmt: skip


@whole_variable
def os_type(world: World) -> float:
    """Always `os_windows`."""
    return float(_SYSTEMS["windows"])


@whole_variable
def os_browser(world: World) -> float:
    """`browser_chrome` in HTML5, and `browser_not_a_browser` on Windows."""
    return float(_BROWSERS["not_a_browser" if world.profile.windows else "chrome"])


@whole_variable
def os_device(world: World) -> float:
    """Always `device_ios_unknown`."""
    return float(_DEVICES["ios_unknown"])


@whole_variable
def os_version(world: World) -> float:
    """655360 (Windows 10) on Windows, and -1 in HTML5."""
    return _WINDOWS_10 if world.profile.windows else -1.0


@whole_variable
def browser_width(world: World) -> float:
    """The width of the game's window."""
    return float(world.part(Display).size[0])


@whole_variable
def browser_height(world: World) -> float:
    """The height of the game's window."""
    return float(world.part(Display).size[1])


@variable
def webgl_enabled(world: World) -> bool:
    """Always true."""
    return True


@variable
def game_id(world: World) -> float:
    """Always 0."""
    return 0.0


@variable
def game_display_name(world: World) -> str:
    """The project's name."""
    return world.game.name


@builtin
def os_get_config() -> str:
    """Always "Default"."""
    return "Default"


@builtin(effect="stands in")
def os_get_language() -> str:
    """Always "en"."""
    return "en"


@builtin(effect="stands in")
def os_get_region() -> str:
    """Always "US"."""
    return "US"


@builtin(effect="stands in")
def os_get_info(world: World) -> Handle | float:
    """On Windows, a new ds_map that holds only `is64bit`; -1 in HTML5."""
    if not world.profile.windows:
        return -1.0
    info = ds_map_create(world)
    ds_map_set(world, info, "is64bit", True)
    return info


@builtin(effect="stands in")
def os_is_network_connected(attempt_connection: float = 0) -> bool:
    """Always false: a game has no network access in gmlike."""
    return False


@builtin("device_is_keypad_open", "keyboard_virtual_status")
def os_is_paused() -> bool:
    """Always false."""
    return False


@builtin(effect="stands in")
def steam_initialised() -> bool:
    """Always false, as when Steam is absent."""
    return False


@builtin("window_device", effect="reads")
def window_handle() -> Pointer:
    """A pointer for native code, which gmlike never runs. It points at nothing."""
    return Pointer(1)


@builtin
def os_check_permission(permission: str) -> int:
    """Always `os_permission_granted`, as on any PC."""
    return _PERMISSIONS["granted"]


@builtin("device_get_tilt_y", "device_get_tilt_z", "keyboard_virtual_height")
def device_get_tilt_x() -> float:
    """Always 0, as on any PC."""
    return 0.0


@builtin
def scheduler_resolution_set(world: World, milliseconds: int) -> None:
    """Store a resolution for the thread scheduler. It has no effect on the game's clock."""
    world.part(Scheduler).resolution = milliseconds


@builtin(effect="reads")
def scheduler_resolution_get(world: World) -> int:
    """The thread scheduler resolution that was last set; 1 by default."""
    return world.part(Scheduler).resolution


@builtin
def parameter_count() -> int:
    """Always 0: gmlike passes no command-line arguments to a game."""
    return 0


@builtin
def parameter_string(n: int) -> str:
    """Always an empty string: gmlike passes no command-line arguments to a game."""
    return ""


@builtin(effect="stands in")
def environment_get_variable(name: str) -> str:
    """Always an empty string: a game cannot read environment variables in gmlike."""
    return ""


@builtin
def clipboard_set_text(world: World, string: str) -> None:
    """Put text on the game's own clipboard, which is separate from the system's."""
    world.part(Clipboard).text = string


@builtin(effect="reads")
def clipboard_get_text(world: World) -> str:
    """The text on the game's own clipboard, which is separate from the system's."""
    return world.part(Clipboard).text


@builtin(effect="reads")
def clipboard_has_text(world: World) -> bool:
    """Whether the game's own clipboard holds text."""
    return bool(world.part(Clipboard).text)


@builtin("url_open_ext", "url_open_full")
def url_open(world: World, url: str, target: str = "", options: str = "") -> None:
    """Print a notice instead of opening the web page."""
    world.console.notice("web pages are not opened")


@builtin(effect="reads")
def url_get_domain(world: World) -> str:
    """The host "localhost" in HTML5, and an empty string on Windows."""
    return "" if world.profile.windows else "localhost"
