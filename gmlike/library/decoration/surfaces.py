"""Creating surfaces, and choosing which one is drawn on."""

from __future__ import annotations

from gmlike.engine.drawing import surfaces as history
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Clear, Command
from gmlike.engine.drawing.surfaces import ROOM, Contents, Surface
from gmlike.engine.host.display import MAX_SIDE, Display
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.decoration.gpu import Gpu, ignores_a_setting, write_state
from gmlike.library.decoration.shaders import ShaderState
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants, variable
from gmlike.values import Handle, Value, equal, to_int

SURFACES = Skipped("on the screen, surfaces")
APPLICATION = Handle("surface", 0)
_RGBA8 = 6
FORMATS = {"rgba8unorm": _RGBA8, "r16float": 9, "r32float": 10, "rgba4unorm": 11, "r8unorm": 12, "rg8unorm": 13}
FORMATS |= {"rgba16float": 14, "rgba32float": 15}
# How many channels each format has that gmlike can read. All have a byte for each.
CHANNELS = {_RGBA8: 4, FORMATS["rg8unorm"]: 2, FORMATS["r8unorm"]: 1}
constants({f"surface_{name}": float(number) for name, number in FORMATS.items()})

Skipped("depth and stencil buffers").functions("draw_clear_depth draw_clear_stencil")


class Surfaces:
    """A World's surfaces, and the stack of drawing targets."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.table: Table[Surface] = Table(APPLICATION.kind)
        self.table.add(Surface(world.part(Display).surface_size, _RGBA8))
        self.targets: list[Handle] = []
        self.depth_disabled = False
        self.application_enabled = True
        self.application_drawn = True
        # The application surface as it was last read, and when that was.
        self.last_room: tuple[object, Contents] | None = None
        self._unweighed = 0
        world.hooks.after_step.append(self._note_views)

    def note_weight(self, weight: int) -> None:
        """Count what has been drawn, and now and then drop the histories that have grown too long."""
        self._unweighed += weight
        if self._unweighed > history.MAX_WEIGHT:
            self._unweighed = 0
            history.forget_heavy(self.table.items.values())

    def _note_views(self) -> None:
        for view in self.world.scenery.views.in_effect:
            if view.surface != -1 and (surface := self.table.find(view.surface)):
                surface.note_lack(ROOM)


class _Target:
    def __init__(self, world: World, surface: Surface) -> None:
        self.world = world
        self.surface = surface
        self._left_out = ""

    def leave_out(self, what: str) -> None:
        # It may be a camera or a matrix, which goes on to affect what is drawn after a clear.
        self._left_out = what
        self.surface.note_lack(what)

    def add(self, command: Command) -> None:
        world, surface = self.world, self.surface
        weight = surface.add(command, write_state(world))
        if isinstance(command, Clear):
            if world.part(Gpu).settings["scissor"]:
                surface.note_lack("what the scissor keeps from a clear")
        elif self._left_out:
            surface.note_lack(self._left_out)
        elif world.part(ShaderState).current:
            surface.note_lack("what a shader does")
        elif ignores_a_setting(world):
            surface.note_lack("what a matrix or a GPU setting does")
        world.part(Surfaces).note_weight(weight)


def room_picture(world: World, width: int, height: int) -> Contents:
    """The application surface as pixels, scaled to a size."""
    from gmlike.painting.readback import Readback

    surfaces, canvas = world.part(Surfaces), world.part(Canvas)
    # Games read many pixels in a row, and only drawing changes them.
    progress = [len(each.drawn) for each in canvas.passes], len(canvas.commands or ()), canvas.frames_drawn
    moment = world.clock.step, progress, width, height
    if surfaces.last_room is None or surfaces.last_room[0] != moment:
        surfaces.last_room = moment, world.part(Readback).room(width, height)
    return surfaces.last_room[1]


def _shows_room(world: World, surface_id: Value) -> bool:
    views, number = world.scenery.views, to_int(surface_id)
    return number == APPLICATION.number or any(equal(view.surface, number) for view in views.in_effect)


def flatten(world: World, surface_id: Value) -> Contents:
    """Turn what is on a surface into pixels."""
    surface = world.part(Surfaces).table.get(surface_id)
    if _shows_room(world, surface_id):
        surface.note_lack(ROOM)
    if not isinstance((contents := surface.contents).under, bytes):
        # NumPy is slow to import, and most games never read a pixel.
        from gmlike.painting.readback import Readback

        surface.contents = contents = world.part(Readback).flattened(contents)
        world.part(Surfaces).note_weight(contents.weight)
    return contents


def source_contents(world: World, surface_id: Value) -> Contents | None:
    """What drawing a surface on another draws, if it exists."""
    if (surface := find_surface(world, surface_id)) is None:
        return None
    if _shows_room(world, surface_id):
        # Many games do this in every step, and working out the room's pixels would be slow.
        return Contents(*surface.size, lacks=ROOM)
    if surface.format not in CHANNELS:
        surface.note_lack("the precision of a surface's format")
    return surface.contents


def find_surface(world: World, value: Value) -> Surface | None:
    """The surface with this handle or number, if it exists."""
    return world.part(Surfaces).table.find(value)


def _size(w: int, h: int) -> tuple[int, int]:
    for side in (w, h):
        if not 0 < side <= MAX_SIDE:
            raise ArgumentError(side, f"a size from 1 to {MAX_SIDE}")
    return w, h


def _set_targets(world: World, targets: list[Handle]) -> None:
    surfaces = world.part(Surfaces)
    surfaces.targets = targets
    if not targets or targets[-1] == APPLICATION:
        world.part(Canvas).target = None
    else:
        # Drawing on a surface that has been freed goes nowhere.
        world.part(Canvas).target = _Target(world, surfaces.table.find(targets[-1]) or Surface((1, 1), _RGBA8))


@variable
def application_surface(world: World) -> Handle:
    """The surface on which the room is drawn."""
    return APPLICATION


@builtin
def surface_create(world: World, w: int, h: int, format_: int = _RGBA8) -> Handle:
    """Create a transparent surface."""
    surfaces = world.part(Surfaces)
    return surfaces.table.add(Surface(_size(w, h), format_, not surfaces.depth_disabled, CHANNELS.get(format_, 4)))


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
    _set_targets(world, [*surfaces.targets, Handle(APPLICATION.kind, to_int(surface))])
    return True


@builtin(effect="isolated")
def surface_set_target_ext(world: World, index: int, surface_id: Value) -> bool:
    """For render target 0, the same as `surface_set_target`. For any other, only returns whether the surface exists."""
    return surface_set_target(world, surface_id) if index == 0 else surface_exists(world, surface_id)


@builtin(effect="isolated")
def surface_reset_target(world: World) -> bool:
    """Restore the previous drawing target."""
    targets = world.part(Surfaces).targets
    _set_targets(world, targets[:-1])
    return bool(targets)


@builtin("surface_get_target_depth", effect="reads")
def surface_get_target(world: World) -> Value:
    """The surface that is being drawn on, or -1."""
    surfaces = world.part(Surfaces)
    return surfaces.targets[-1] if surfaces.targets else APPLICATION if surfaces.application_enabled else -1.0


@builtin(effect="reads")
def surface_get_target_ext(world: World, index: int) -> Value:
    """For render target 0, the same as `surface_get_target`; -1 for any other."""
    return surface_get_target(world) if index == 0 else -1.0


@builtin(effect="decorates")
def application_surface_enable(world: World, enable: bool) -> None:
    """Store whether the application surface is enabled. The room is shown either way."""
    world.part(Surfaces).application_enabled = enable


@builtin(effect="reads")
def application_surface_is_enabled(world: World) -> bool:
    """Whether the application surface is enabled."""
    return world.part(Surfaces).application_enabled


@builtin(effect="decorates")
def application_surface_draw_enable(world: World, flag: bool) -> None:
    """Store whether the application surface is drawn automatically. The room is shown either way."""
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
