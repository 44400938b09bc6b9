"""Creating surfaces, and choosing which one is drawn on."""

from __future__ import annotations

from gmlike.engine.drawing.canvas import Destination
from gmlike.engine.drawing.surfaces import Surface
from gmlike.engine.drawing.targets import APPLICATION, RGBA8, Surfaces
from gmlike.engine.host.display import MAX_SIDE, Display
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants, variable
from gmlike.library.surfaces.flattening import flatten_if_readable
from gmlike.values import Handle, Value, to_int

FORMATS = {"rgba8unorm": RGBA8, "r16float": 9, "r32float": 10, "rgba4unorm": 11, "r8unorm": 12, "rg8unorm": 13}
FORMATS |= {"rgba16float": 14, "rgba32float": 15}
# The number of channels and the bits in each, by format.
_LAYOUTS = {RGBA8: (4, 8), 9: (1, 16), 10: (1, 32), 11: (4, 4), 12: (1, 8), 13: (2, 8), 14: (4, 16), 15: (4, 32)}
_RENDER_TARGETS = 4
constants({f"surface_{name}": float(number) for name, number in FORMATS.items()})

Skipped("depth and stencil buffers").functions("draw_clear_depth draw_clear_stencil")


def find_surface(world: World, value: Value) -> Surface | None:
    """The surface with this handle or number, if it exists."""
    return world.part(Surfaces).table.find(value)


def _size(w: int, h: int) -> tuple[int, int]:
    for side in (w, h):
        if not 0 < side <= MAX_SIDE:
            raise ArgumentError(side, f"a size from 1 to {MAX_SIDE}")
    return w, h


@variable
def application_surface(world: World) -> Handle:
    """The surface on which the room is drawn."""
    return APPLICATION


@builtin
def surface_create(world: World, w: int, h: int, format_: int = RGBA8) -> Handle:
    """Create a transparent surface."""
    surfaces = world.part(Surfaces)
    surfaces.histories.flatten = flatten_if_readable
    layout = _LAYOUTS.get(format_, _LAYOUTS[RGBA8])
    return surfaces.table.add(Surface(_size(w, h), format_, not surfaces.depth_disabled, *layout))


@builtin
def surface_create_ext(world: World, name: str, w: int, h: int) -> Handle:
    """Like `surface_create`. The name of the web page's canvas is ignored."""
    return surface_create(world, w, h)


@builtin(effect="reads")
def surface_exists(world: World, surface_id: Value) -> bool:
    """Whether a surface exists. In gmlike a surface is never lost until it is freed."""
    return find_surface(world, surface_id) is not None


@builtin
def surface_free(world: World, surface_id: Value) -> None:
    """Free a surface. The application surface cannot be freed."""
    if find_surface(world, surface_id) and to_int(surface_id) != APPLICATION.number:
        world.part(Surfaces).table.remove(surface_id)


@builtin
def surface_resize(world: World, surface_id: Value, w: int, h: int) -> None:
    """Change a surface's size, and clear it."""
    surface = world.part(Surfaces).table.get(surface_id)
    surface.size = _size(w, h)
    surface.clear()
    if to_int(surface_id) == APPLICATION.number:
        world.part(Display).surface_size = w, h


@builtin(effect="reads")
def surface_get_width(world: World, surface_id: Value) -> int:
    """A surface's width, or -1."""
    return surface.size[0] if (surface := find_surface(world, surface_id)) else -1


@builtin(effect="reads")
def surface_get_height(world: World, surface_id: Value) -> int:
    """A surface's height, or -1."""
    return surface.size[1] if (surface := find_surface(world, surface_id)) else -1


@builtin(effect="reads")
def surface_get_format(world: World, surface_id: Value) -> int:
    """The format that a surface was made with."""
    return world.part(Surfaces).table.get(surface_id).format


@builtin
def surface_format_is_supported(format_: int) -> bool:
    """Whether a number is one of the surface formats."""
    return format_ in FORMATS.values()


@builtin(effect="reads")
def surface_has_depth(world: World, surface: Value) -> bool:
    """Whether a surface was made with a depth buffer."""
    return world.part(Surfaces).table.get(surface).has_depth


@builtin
def surface_depth_disable(world: World, disable: bool) -> None:
    """Set whether new surfaces are created without a depth buffer."""
    world.part(Surfaces).depth_disabled = disable


@builtin(effect="reads")
def surface_get_depth_disable(world: World) -> bool:
    """Whether new surfaces are created without a depth buffer."""
    return world.part(Surfaces).depth_disabled


@builtin(effect="isolated")
def surface_set_target(world: World, surface: Value, depth: Value = None) -> bool:
    """Redirect drawing to a surface."""
    surfaces = world.part(Surfaces)
    surfaces.table.get(surface)
    surfaces.push(Handle(APPLICATION.kind, to_int(surface)))
    return True


@builtin(effect="isolated")
def surface_set_target_ext(world: World, index: int, surface_id: Value) -> bool:
    """Set one of the four render targets. Only target 0 is drawn on."""
    if index == 0:
        return surface_set_target(world, surface_id)
    if (surface := find_surface(world, surface_id)) is None or not 0 < index < _RENDER_TARGETS:
        return False
    Skipped("render targets other than the first").warn(world)
    surface.note_lack("what a shader draws on a render target other than the first")
    world.part(Surfaces).other_targets[index] = Handle(APPLICATION.kind, to_int(surface_id))
    return True


@builtin(effect="isolated")
def surface_reset_target(world: World) -> bool:
    """Restore the previous drawing target."""
    if (surfaces := world.part(Surfaces)).stack:
        surfaces.pop()
        return True
    if world.rules.idle_surface_reset_fails and world.canvas.projection is None:
        raise GameError("there is no surface target to reset: call surface_set_target first")
    return False


@builtin("surface_get_target_depth", effect="reads")
def surface_get_target(world: World) -> Value:
    """The surface that is being drawn on, or -1. Outside the Draw events, that is only one that the game has set."""
    surfaces, canvas, views = world.part(Surfaces), world.canvas, world.scenery.views
    if surfaces.stack:
        return surfaces.stack[-1].handle
    if canvas.destination is Destination.VIEW_SURFACE:
        return views.in_effect[views.current].surface
    return APPLICATION if surfaces.application_enabled and canvas.projection else -1.0


@builtin(effect="reads")
def surface_get_target_ext(world: World, index: int) -> Value:
    """The surface of one of the four render targets, or -1."""
    return surface_get_target(world) if index == 0 else world.part(Surfaces).other_targets.get(index, -1.0)


@builtin(effect="isolated")
def application_surface_enable(world: World, enable: bool) -> None:
    """Set whether the application surface is used. Without it, the room is drawn straight in the window."""
    world.part(Surfaces).application_enabled = enable


@builtin(effect="reads")
def application_surface_is_enabled(world: World) -> bool:
    """Whether the application surface is enabled."""
    return world.part(Surfaces).application_enabled


@builtin(effect="isolated")
def application_surface_draw_enable(world: World, flag: bool) -> None:
    """Set whether the application surface is drawn in the window automatically."""
    world.part(Surfaces).application_drawn = flag


@builtin(effect="reads")
def application_surface_is_draw_enabled(world: World) -> bool:
    """Whether the application surface is set to be drawn automatically."""
    return world.part(Surfaces).application_drawn


@builtin(effect="reads")
def application_get_position(world: World) -> list[float]:
    """Left, top, right and bottom of the application surface in the window."""
    x, y, width, height = world.part(Display).picture
    return [float(round(edge)) for edge in (x, y, x + width, y + height)]
