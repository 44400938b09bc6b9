"""The screen and the GUI layer."""

from __future__ import annotations

from gmlike.engine.host.display import DOTS_PER_INCH, MAX_SIDE, SCREEN_SIZE, Display
from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants, variable
from gmlike.library.shared import numbered

_ORIENTATIONS = ("landscape", "portrait", "landscape_flipped", "portrait_flipped")
constants({f"display_{name}": float(number) for number, name in enumerate(_ORIENTATIONS)})
constants(numbered("tm_", "sleep countvsyncs systemtiming countvsyncs_winalt"))

_FREQUENCY = 60


@builtin(effect="reads")
def display_get_width() -> int:
    """The width of the virtual screen."""
    return SCREEN_SIZE[0]


@builtin(effect="reads")
def display_get_height() -> int:
    """The height of the virtual screen."""
    return SCREEN_SIZE[1]


@builtin("display_get_dpi_y", effect="reads")
def display_get_dpi_x() -> int:
    """The virtual screen's dots per inch: always 96."""
    return DOTS_PER_INCH


@builtin(effect="reads")
def display_get_frequency() -> int:
    """The virtual screen's refresh rate: always 60."""
    return _FREQUENCY


@builtin(effect="reads")
def display_get_orientation() -> int:
    """Always `display_landscape`."""
    return _ORIENTATIONS.index("landscape")


@variable
def display_aa(world: World) -> float:
    """Always 0: no anti-aliasing levels are available."""
    return 0.0


@builtin(effect="decorates")
def display_reset(world: World, aa: float, vsync: bool) -> float:
    """Does nothing: gmlike has no anti-aliasing or vertical sync settings."""
    world.console.notice("anti-aliasing and vertical sync are skipped")
    return 0.0


@builtin
def display_set_ui_visibility(flags: float) -> None:
    """Does nothing, as on any desktop."""


@builtin
def display_set_sleep_margin(world: World, milliseconds: float) -> None:
    """Store the sleep margin. It does not affect how steps are timed."""
    world.part(Display).sleep_margin = milliseconds


@builtin(effect="reads")
def display_get_sleep_margin(world: World) -> float:
    """The sleep margin in milliseconds."""
    return world.part(Display).sleep_margin


@builtin
def display_set_timing_method(world: World, method: int) -> None:
    """Store the timing method. It does not affect how steps are timed."""
    world.part(Display).timing_method = method


@builtin(effect="reads")
def display_get_timing_method(world: World) -> int:
    """The timing method, as a `tm_*` constant."""
    return world.part(Display).timing_method


@builtin(effect="reads")
def display_get_gui_width(world: World) -> float:
    """The width of the GUI layer."""
    return float(world.part(Display).gui_size[0])


@builtin(effect="reads")
def display_get_gui_height(world: World) -> float:
    """The height of the GUI layer."""
    return float(world.part(Display).gui_size[1])


@builtin
def display_set_gui_size(world: World, width: int, height: int) -> None:
    """Set a fixed size for the GUI layer; -1 restores the default."""
    display = world.part(Display)
    display.gui_scale, display.chosen_gui_size = None, (width, height) if width > 0 and height > 0 else None


@builtin("display_set_gui_maximize")
def display_set_gui_maximise(
    world: World, xscale: float = 1, yscale: float = 1, xoffset: float = 0, yoffset: float = 0
) -> None:
    """Make the GUI layer cover the window, with a scale and an offset; -1 restores the default."""
    display = world.part(Display)
    usable = 0 < xscale < MAX_SIDE and 0 < yscale < MAX_SIDE
    display.chosen_gui_size, display.gui_offset = None, (xoffset, yoffset)
    display.gui_scale = (xscale, yscale) if usable else None
