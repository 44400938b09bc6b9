"""The game's window."""

from __future__ import annotations

from gmlike.engine.host.display import MAX_SIDE, SCREEN_SIZE, Display
from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants

_CURSORS = {
    "default": 0, "none": -1, "arrow": -2, "cross": -3, "beam": -4, "size_nesw": -6, "size_ns": -7, "size_nwse": -8,
    "size_we": -9, "uparrow": -10, "hourglass": -11, "drag": -12, "appstart": -19, "handpoint": -21, "size_all": -22,
}  # fmt: skip
constants({f"cr_{name}": float(number) for name, number in _CURSORS.items()})


@builtin(effect="reads")
def window_get_width(world: World) -> int:
    """The width of the game's window."""
    return world.part(Display).size[0]


@builtin(effect="reads")
def window_get_height(world: World) -> int:
    """The height of the game's window."""
    return world.part(Display).size[1]


@builtin
def window_set_size(world: World, w: int, h: int) -> None:
    """Resize the game's window. Does nothing if either side is below 1."""
    if w > 0 and h > 0:
        world.part(Display).windowed_size = min(w, MAX_SIDE), min(h, MAX_SIDE)


@builtin(effect="reads")
def window_get_x(world: World) -> int:
    """Where the window's left edge is on the screen."""
    return world.part(Display).corner[0]


@builtin(effect="reads")
def window_get_y(world: World) -> int:
    """Where the window's top edge is on the screen."""
    return world.part(Display).corner[1]


@builtin
def window_set_position(world: World, x: int, y: int) -> None:
    """Move the window on the screen."""
    world.part(Display).position = x, y


@builtin
def window_set_rectangle(world: World, x: int, y: int, w: int, h: int) -> None:
    """Move the window and change its size."""
    window_set_position(world, x, y)
    window_set_size(world, w, h)


@builtin
def window_center(world: World) -> None:
    """Put the window in the middle of the screen."""
    world.part(Display).centre()


@builtin(effect="reads")
def window_get_visible_rects(world: World, x1: int, y1: int, x2: int, y2: int) -> list[float]:
    """Left, top, right and bottom of a rectangle's on-screen part (zeros if none), and then of the screen."""
    overlap = max(x1, 0), max(y1, 0), min(x2, SCREEN_SIZE[0]), min(y2, SCREEN_SIZE[1])
    if overlap[0] >= overlap[2] or overlap[1] >= overlap[3]:
        overlap = 0, 0, 0, 0
    return [float(edge) for edge in (*overlap, 0, 0, *SCREEN_SIZE)]


@builtin
def window_set_fullscreen(world: World, full: bool) -> None:
    """Set whether the game's window has the size of the screen. Does nothing on `html5`."""
    if world.profile.windows:
        world.part(Display).fullscreen = full


@builtin(effect="reads")
def window_get_fullscreen(world: World) -> bool:
    """Whether the game is set to full screen."""
    return world.part(Display).fullscreen


@builtin
def window_enable_borderless_fullscreen(world: World, enable: bool) -> None:
    """Set whether full screen means a window with no border."""
    world.part(Display).borderless_fullscreen = enable


@builtin(effect="reads")
def window_get_borderless_fullscreen(world: World) -> bool:
    """Whether full screen means a window with no border."""
    return world.part(Display).borderless_fullscreen


@builtin
def window_set_showborder(world: World, show: bool) -> None:
    """Set whether the game's window has a border. Does nothing on `html5`."""
    if world.profile.windows:
        world.part(Display).shows_border = show


@builtin(effect="reads")
def window_get_showborder(world: World) -> bool:
    """Whether the game's window has a border."""
    return world.part(Display).shows_border


@builtin
def window_set_caption(world: World, caption: str) -> None:
    """Set the window's title."""
    world.part(Display).caption = caption


@builtin(effect="reads")
def window_get_caption(world: World) -> str:
    """The window's title."""
    return world.part(Display).caption


@builtin
def window_set_colour(world: World, colour: int) -> None:
    """Set the window's background colour, which shows where nothing is drawn."""
    world.part(Display).colour = colour & 0xFFFFFF


@builtin(effect="reads")
def window_get_colour(world: World) -> int:
    """The window's background colour, which shows where nothing is drawn."""
    return world.part(Display).colour


@builtin
def window_set_cursor(world: World, cursor: int) -> None:
    """Set the mouse cursor. `cr_none` hides it, and every other value shows the usual arrow."""
    world.part(Display).cursor = cursor


@builtin(effect="reads")
def window_get_cursor(world: World) -> int:
    """The mouse cursor, as a `cr_*` constant."""
    return world.part(Display).cursor


@builtin(effect="reads")
def window_has_focus() -> bool:
    """Always true: the game's window is treated as having the focus."""
    return True


@builtin("window_set_max_width", "window_set_min_height", "window_set_max_height", effect="decorates")
def window_set_min_width(world: World, size: float) -> None:
    """Does nothing: resizing the real window never changes the size that the game sees."""
    world.console.notice("limits on the window's size are skipped")


@builtin("window_minimize", "window_restore", effect="decorates")
def window_minimise(world: World) -> None:
    """Does nothing: only the user can minimise or restore the real window."""
    world.console.notice("minimising the window is skipped")
