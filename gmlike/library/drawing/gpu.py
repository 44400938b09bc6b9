"""The GPU's settings. Those for depth, the stencil, culling and mipmaps are only stored."""

from __future__ import annotations

from gmlike.engine.drawing.canvas import Destination
from gmlike.engine.drawing.render_state import BLEND_MODES, Blend, Equation, Factor, Fog, RenderState, Sampling
from gmlike.engine.host.display import Area, Display
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import define, struct_of
from gmlike.library.data_structures.maps import ds_map_create, ds_map_find_value, ds_map_set
from gmlike.library.decoration.skipped import LIGHTS, Skipped
from gmlike.library.drawing.shaders import stage_of
from gmlike.library.registry import Effect, builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Array, Handle, Struct, Value, own_variables, to_int, to_real, truthy

_SKIPPED = Skipped("depth and stencil tests, culling and mipmaps")

constants({"bm_min": 4.0, "bm_reverse_subtract": 5.0})
constants({f"bm_eq_{equation.name.lower()}": float(equation) for equation in Equation})
constants(numbered("cmpfunc_", "never less equal lessequal greater notequal greaterequal always", 1))
constants(numbered("stencilop_", "keep zero replace incr decr invert incr_wrap decr_wrap", 1))
constants(numbered("cull_", "noculling clockwise counterclockwise"))
constants(numbered("tf_", "point linear anisotropic") | numbered("mip_", "off on markedonly"))

_SAMPLER_DEFAULTS: dict[str, Value] = {
    "texfilter": False, "texrepeat": False, "tex_mip_enable": 2.0, "tex_mip_filter": 0.0, "tex_mip_bias": 0.0,
    "tex_min_mip": 0.0, "tex_max_mip": 16.0, "tex_max_aniso": 16.0,
}  # fmt: skip
_DEFAULTS: dict[str, Value] = {
    "alphatestenable": False, "alphatestref": 0.0, "blendenable": True, "cullmode": 0.0,
    "depth": 0.0, "sprite_cull": True, "zfunc": 4.0, "ztestenable": False, "zwriteenable": True,
    "stencil_enable": False, "stencil_func": 8.0, "stencil_ref": 0.0, "stencil_read_mask": 255.0,
    "stencil_write_mask": 255.0, "stencil_fail": 1.0, "stencil_depth_fail": 1.0, "stencil_pass": 1.0,
    **_SAMPLER_DEFAULTS,
}  # fmt: skip
_OLD_SETTERS = {
    "alphatestenable": "draw_set_alpha_test",
    "alphatestref": "draw_set_alpha_test_ref_value",
    "blendenable": "draw_enable_alphablend",
    "texfilter": "texture_set_interpolation",
    "texrepeat": "texture_set_repeat",
}
_FACTORS = frozenset(Factor)
_DRAWN = frozenset(_OLD_SETTERS)
# These would change the picture when they are on.
_SKIPPED_SWITCHES = {
    "cullmode": "culling", "ztestenable": "the depth test", "stencil_enable": "the stencil test", "lighting": "lights",
}  # fmt: skip


class Gpu:
    """The GPU's settings as the game reads them. The canvas has those that are drawn."""

    def __init__(self, world: World) -> None:
        self.settings: dict[str, Value] = {
            **_DEFAULTS, "texfilter": world.game.interpolate_pixels, "fog": (False, 0.0, 0.0, 1.0), "lighting": False,
        }  # fmt: skip
        # What has been set for one sampler alone, by the setting's name and the sampler's handle.
        self.sampler_settings: dict[tuple[str, int], Value] = {}
        self.stack: list[tuple[dict[str, Value], dict[tuple[str, int], Value], RenderState]] = []


def _settings(world: World) -> dict[str, Value]:
    return world.part(Gpu).settings


def _state(world: World) -> RenderState:
    return world.canvas.state


def _change(world: World, **fields: Value) -> None:
    canvas = world.canvas
    canvas.state = canvas.state.changed(**fields)


def _apply(world: World) -> None:
    """Pass the settings on to the canvas."""
    gpu = world.part(Gpu)
    settings, own = gpu.settings, gpu.sampler_settings
    filtered, repeats, (has_fog, colour, start, end) = settings["texfilter"], settings["texrepeat"], settings["fog"]
    stages = {}
    for _, handle in own:
        sampling = Sampling(*(bool(own.get((name, handle), settings[name])) for name in ("texfilter", "texrepeat")))
        stages[stage_of(world, handle)] = sampling
    _change(
        world,
        is_blending=settings["blendenable"],
        alpha_test=max(settings["alphatestref"], 0) if settings["alphatestenable"] else -1,
        fog=Fog(to_int(colour) & 0xFFFFFF, start, end) if has_fog else None,
        sampling=Sampling(filtered, repeats),
        stage_sampling=stages,
        skipped=next((what for name, what in _SKIPPED_SWITCHES.items() if settings[name]), ""),
    )


def _register(name: str, spelling: str) -> None:
    convert = truthy if isinstance(_DEFAULTS[name], bool) else to_real

    def write(world: World, value: Value) -> None:
        gpu = world.part(Gpu)
        gpu.settings[name] = convert(value)
        if gpu.sampler_settings:
            gpu.sampler_settings = {key: its for key, its in gpu.sampler_settings.items() if key[0] != name}
        written(world)

    def write_sampler(world: World, sampler: Value, value: Value) -> None:
        world.part(Gpu).sampler_settings[name, to_int(sampler)] = convert(value)
        written(world)

    def written(world: World) -> None:
        if name not in _DRAWN:
            _SKIPPED.warn(world)
        _apply(world)

    def read(world: World) -> Value:
        return _settings(world)[name]

    def read_sampler(world: World, sampler: Value) -> Value:
        return world.part(Gpu).sampler_settings.get((name, to_int(sampler)), read(world))

    effect: Effect = "isolated" if name in _DRAWN else "decorates"
    setter_doc = "Change a GPU setting." if name in _DRAWN else "Store a GPU setting, which is not drawn."
    old_name = _OLD_SETTERS.get(name) if name == spelling else None
    define(f"gpu_set_{spelling}", write, "value", setter_doc, effect=effect)
    define(f"gpu_get_{spelling}", read, "", "A GPU setting.", effect="reads")
    if old_name:
        define(old_name, write, "value", f"1.x: the same as `gpu_set_{name}`.", effect=effect)
    if name in _SAMPLER_DEFAULTS:
        define(f"gpu_set_{spelling}_ext", write_sampler, "sampler_id value", setter_doc, effect=effect)
        define(f"gpu_get_{spelling}_ext", read_sampler, "sampler_id", "A GPU setting.", effect="reads")
        if old_name:
            doc = f"1.x: the same as `gpu_set_{name}_ext`."
            define(f"{old_name}_ext", write_sampler, "sampler_id value", doc, effect=effect)


for _name in _DEFAULTS:
    _register(_name, _name)
_register("texfilter", "tex_filter")
_register("texrepeat", "tex_repeat")


def _unpack(first: Value, rest: tuple[Value, ...], count: int) -> list[Value]:
    """Exactly `count` values, which GML may pass either as separate arguments or as one array."""
    values = first if isinstance(first, list) else [first, *rest]
    if len(values) != count:
        raise ArgumentError(first, f"{count} values, or an array of {count}")
    return values


def _blend(before: Blend, source: Value, destination: Value) -> Blend:
    for factor in (source, destination):
        if to_int(factor) not in _FACTORS:
            raise ArgumentError(factor, "a blend factor, such as bm_src_alpha")
    return Blend(to_int(source), to_int(destination), before.equation)


@builtin(effect="isolated")
def gpu_set_blendmode(world: World, mode: int) -> None:
    """Set the blend factors and the blend equation to those of a mode."""
    if mode not in BLEND_MODES:
        raise ArgumentError(mode, "a blend mode, such as bm_normal or bm_add")
    world.canvas.blend = BLEND_MODES[mode]


@builtin(effect="isolated")
def gpu_set_blendmode_ext(world: World, src: Value, *dest: Value) -> None:
    """Set the source and destination blend factors."""
    gpu_set_blendmode_ext_sepalpha(world, _unpack(src, dest, 2) * 2)


@builtin(effect="isolated")
def gpu_set_blendmode_ext_sepalpha(world: World, src: Value, *others: Value) -> None:
    """Set separate blend factors for colour and alpha."""
    factors, state = _unpack(src, others, 4), _state(world)
    _change(world, blend=_blend(state.blend, *factors[:2]), alpha_blend=_blend(state.alpha_blend, *factors[2:]))


@builtin(effect="reads")
def gpu_get_blendmode(world: World) -> Value:
    """The blend mode; -1 if the blend factors match no standard mode."""
    return float(next((mode for mode, blend in BLEND_MODES.items() if blend == _state(world).blend), -1))


@builtin(effect="reads")
def gpu_get_blendmode_ext(world: World) -> list[float]:
    """The two blend factors for colour."""
    return gpu_get_blendmode_ext_sepalpha(world)[:2]


@builtin(effect="reads")
def gpu_get_blendmode_ext_sepalpha(world: World) -> list[float]:
    """The two blend factors for colour, and the two for alpha."""
    return [float(factor) for factor in (*_state(world).blend[:2], *_state(world).alpha_blend[:2])]


def _register_factor(position: int, name: str) -> None:
    def read(world: World) -> float:
        return gpu_get_blendmode_ext_sepalpha(world)[position]

    define(f"gpu_get_blendmode_{name}", read, "", "One of the four blend factors.", effect="reads")


for _position, _name in enumerate(("src", "dest", "srcalpha", "destalpha")):
    _register_factor(_position, _name)


@builtin(effect="isolated")
def gpu_set_blendequation(world: World, value: Value) -> None:
    """Set how the drawn colour and the old one are combined, once each has been multiplied by its factor."""
    gpu_set_blendequation_sepalpha(world, value, value)


@builtin(effect="isolated")
def gpu_set_blendequation_sepalpha(world: World, equation: Value, *equation_alpha: Value) -> None:
    """Set the blend equations for colour and for alpha."""
    # The manual passes `bm_subtract` here, and a game may pass `bm_normal` to end that.
    colour, alpha = (to_int(each) or Equation.ADD for each in _unpack(equation, equation_alpha, 2))
    if not {colour, alpha} <= set(Equation):
        raise ArgumentError(alpha if colour in set(Equation) else colour, "a blend equation, such as bm_eq_add")
    state = _state(world)
    _change(world, blend=state.blend._replace(equation=colour), alpha_blend=state.alpha_blend._replace(equation=alpha))


@builtin(effect="reads")
def gpu_get_blendequation(world: World) -> Value:
    """The blend equation for colour."""
    return float(_state(world).blend.equation)


@builtin(effect="reads")
def gpu_get_blendequation_sepalpha(world: World) -> Array:
    """The blend equations for colour and for alpha."""
    return [gpu_get_blendequation(world), float(_state(world).alpha_blend.equation)]


@builtin("d3d_set_fog", effect="isolated")
def gpu_set_fog(world: World, enable: Value, *others: Value) -> None:
    """Set whether fog is on, and its colour, start and end. The room is 16,000 from the camera."""
    enable, *numbers = _unpack(enable, others, 4)
    _settings(world)["fog"] = (truthy(enable), *map(to_real, numbers))
    _apply(world)


@builtin(effect="reads")
def gpu_get_fog(world: World) -> Array:
    """The fog settings, as [enabled, colour, start, end]."""
    return list(_settings(world)["fog"])


@builtin(effect="decorates")
def draw_set_lighting(world: World, enable: bool) -> None:
    """Store whether lighting is on. It does not affect drawing."""
    LIGHTS.warn(world)
    _settings(world)["lighting"] = enable
    _apply(world)


@builtin(effect="reads")
def draw_get_lighting(world: World) -> bool:
    """Whether lighting is on."""
    return bool(_settings(world)["lighting"])


@builtin("draw_set_colour_write_enable", effect="isolated")
def gpu_set_colourwriteenable(world: World, red: Value, *others: Value) -> None:
    """Set which of red, green, blue and alpha are written."""
    _change(world, channels=tuple(map(truthy, _unpack(red, others, 4))))


@builtin(effect="reads")
def gpu_get_colourwriteenable(world: World) -> Array:
    """Which of red, green, blue and alpha are written."""
    return list(_state(world).channels)


@builtin(effect="isolated")
def gpu_set_scissor(world: World, x_or_struct: Value, *others: Value) -> None:
    """Clip drawing to a rectangle of the target's pixels, until the target or the view changes."""
    if isinstance(x_or_struct, Struct):
        x_or_struct = [own_variables(x_or_struct).get(name) for name in "xywh"]
    scissor = Area(*map(to_int, _unpack(x_or_struct, others, 4)))
    _change(world, scissor=None if scissor == _whole_target(world) else scissor)


def _whole_target(world: World) -> Area:
    canvas, display, views = world.canvas, world.part(Display), world.scenery.views
    target = canvas.target
    if canvas.surfaces and not canvas.surfaces.stack and canvas.destination is Destination.VIEW_SURFACE:
        target = canvas.surfaces.view_surface(views.in_effect[views.current].surface)
    is_window = canvas.projection and canvas.destination is Destination.WINDOW
    return Area(0, 0, *(target.size if target else display.size if is_window else display.surface_size))


@builtin(effect="reads")
def gpu_get_scissor(world: World) -> Value:
    """The scissor rectangle, as a struct with `x`, `y`, `w` and `h`."""
    return struct_of(world, **dict(zip("xywh", _state(world).scissor or _whole_target(world), strict=True)))


@builtin
def gpu_push_state(world: World) -> None:
    """Push all the GPU settings onto a stack."""
    gpu = world.part(Gpu)
    gpu.stack.append((dict(gpu.settings), dict(gpu.sampler_settings), _state(world).changed(shading=None)))


@builtin
def gpu_pop_state(world: World) -> None:
    """Restore the GPU settings that were last pushed."""
    if (gpu := world.part(Gpu)).stack:
        gpu.settings, gpu.sampler_settings, state = gpu.stack.pop()
        _change(world, blend=state.blend, alpha_blend=state.alpha_blend, channels=state.channels, scissor=state.scissor)
        _apply(world)


@builtin
def gpu_get_state(world: World) -> Handle:
    """A new ds_map of the single-valued GPU settings and the blend factors, for `gpu_set_state`."""
    state = ds_map_create(world)
    for name in _DEFAULTS:
        ds_map_set(world, state, name, _settings(world)[name])
    ds_map_set(world, state, "blendequation", gpu_get_blendequation(world))
    ds_map_set(world, state, "blendfactors", gpu_get_blendmode_ext_sepalpha(world))
    return state


@builtin
def gpu_set_state(world: World, ds_map: Value) -> None:
    """Restore the GPU settings from a ds_map that `gpu_get_state` returned."""
    for name, default in _DEFAULTS.items():
        if (value := ds_map_find_value(world, ds_map, name)) is not None:
            _settings(world)[name] = truthy(value) if isinstance(default, bool) else to_real(value)
    _apply(world)
    if equation := ds_map_find_value(world, ds_map, "blendequation"):
        gpu_set_blendequation(world, equation)
    if factors := ds_map_find_value(world, ds_map, "blendfactors"):
        gpu_set_blendmode_ext_sepalpha(world, factors)
