"""GPU state. The screen follows only the blend mode, and a surface all of `write_state`. The rest is only stored."""

from __future__ import annotations

from operator import itemgetter

from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import BLEND_MODES, NORMAL, Blend, Factor
from gmlike.engine.drawing.surfaces import OVERWRITE, WriteState
from gmlike.engine.host.display import Display
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import define, struct_of
from gmlike.library.data_structures.maps import ds_map_create, ds_map_find_value, ds_map_set
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.matrices import matrix_build_identity
from gmlike.library.registry import builtin, constants, register
from gmlike.library.shared import numbered
from gmlike.values import Array, Handle, Struct, Value, own_variables, to_int, to_real, truthy

GPU = Skipped("on the screen, GPU settings other than blend modes")
MATRICES = Skipped("matrices for drawing", draws=True)
_MIN, _REVERSE_SUBTRACT = 4, 5

constants({"bm_min": float(_MIN), "bm_reverse_subtract": float(_REVERSE_SUBTRACT)})
constants(numbered("bm_eq_", "add max subtract min reverse_subtract", 1))
constants(numbered("cmpfunc_", "never less equal lessequal greater notequal greaterequal always", 1))
constants(numbered("stencilop_", "keep zero replace incr decr invert incr_wrap decr_wrap", 1))
constants(numbered("cull_", "noculling clockwise counterclockwise"))
constants(numbered("tf_", "point linear anisotropic") | numbered("mip_", "off on markedonly"))
constants(numbered("matrix_", "view projection world"))

_SAMPLER_DEFAULTS: dict[str, Value] = {
    "texfilter": False, "texrepeat": False, "tex_mip_enable": 2.0, "tex_mip_filter": 0.0, "tex_mip_bias": 0.0,
    "tex_min_mip": 0.0, "tex_max_mip": 16.0, "tex_max_aniso": 16.0,
}  # fmt: skip
_DEFAULTS: dict[str, Value] = {
    "alphatestenable": False, "alphatestref": 0.0, "blendenable": True, "blendequation": 1.0, "cullmode": 0.0,
    "depth": 0.0, "sprite_cull": True, "zfunc": 4.0, "ztestenable": False, "zwriteenable": True,
    "stencil_enable": False, "stencil_func": 8.0, "stencil_ref": 0.0, "stencil_read_mask": 255.0,
    "stencil_write_mask": 255.0, "stencil_fail": 1.0, "stencil_depth_fail": 1.0, "stencil_pass": 1.0,
    **_SAMPLER_DEFAULTS,
}  # fmt: skip
_OLD_SETTERS = {
    "alphatestenable": "draw_set_alpha_test",
    "alphatestref": "draw_set_alpha_test_ref_value",
    "blendenable": "draw_enable_alphablend",
}
_ignored = itemgetter("blendequation", "alpha_equation", "cullmode", "ztestenable", "stencil_enable", "scissor")
_IGNORED_DEFAULTS = 1.0, 1.0, 0.0, False, False, None
_WORLD, _IDENTITY = 2, matrix_build_identity()


class Gpu:
    """The GPU settings by name. The key of a per-sampler setting includes the sampler, as in "texfilter 2"."""

    def __init__(self, world: World) -> None:
        self.settings: dict[str, Value] = {
            **_DEFAULTS, "fog": (False, 0.0, 0.0, 1.0), "colourwriteenable": (True,) * 4, "scissor": None,
            "blendmode": 0.0, "alpha_equation": 1.0,
        }  # fmt: skip
        self.stack: list[tuple[dict[str, Value], Blend, Blend]] = []
        self.matrices = [matrix_build_identity() for _ in range(3)]
        self.is_transformed = False


def _settings(world: World) -> dict[str, Value]:
    return world.part(Gpu).settings


def write_state(world: World) -> WriteState:
    """How drawing changes a surface's pixels at present."""
    settings, canvas = _settings(world), world.part(Canvas)
    blends = (canvas.blend, canvas.alpha_blend) if settings["blendenable"] else (OVERWRITE, OVERWRITE)
    alpha_test = settings["alphatestref"] if settings["alphatestenable"] else -1
    return WriteState(*blends, settings["colourwriteenable"], alpha_test)


def ignores_a_setting(world: World) -> bool:
    """Whether a setting that gmlike only stores would change what is drawn."""
    gpu = world.part(Gpu)
    settings = gpu.settings
    return (
        _ignored(settings) != _IGNORED_DEFAULTS
        or settings["fog"][0]
        or settings["blendmode"] in (_MIN, _REVERSE_SUBTRACT)
        or gpu.is_transformed
        or gpu.matrices[_WORLD] != _IDENTITY
    )


def _register(name: str, spelling: str) -> None:
    convert = truthy if isinstance(_DEFAULTS[name], bool) else to_real

    def write(world: World, value: Value) -> None:
        GPU.warn(world)
        settings = _settings(world)
        settings.update({key: convert(value) for key in settings if key.partition(" ")[0] == name})

    def write_sampler(world: World, sampler: Value, value: Value) -> None:
        GPU.warn(world)
        _settings(world)[f"{name} {to_int(sampler)}"] = convert(value)

    def read(world: World) -> Value:
        return _settings(world)[name]

    def read_sampler(world: World, sampler: Value) -> Value:
        return _settings(world).get(f"{name} {to_int(sampler)}", read(world))

    setter_doc, getter_doc = "Store a GPU setting, which does not affect the screen.", "A stored GPU setting."
    define(f"gpu_set_{spelling}", write, "value", setter_doc, effect="decorates")
    if name in _OLD_SETTERS:
        define(_OLD_SETTERS[name], write, "value", f"1.x: the same as `gpu_set_{name}`.", effect="decorates")
    define(f"gpu_get_{spelling}", read, "", getter_doc, effect="reads")
    if name in _SAMPLER_DEFAULTS:
        define(f"gpu_set_{spelling}_ext", write_sampler, "sampler_id value", setter_doc, effect="decorates")
        define(f"gpu_get_{spelling}_ext", read_sampler, "sampler_id", getter_doc, effect="reads")


for _name in _DEFAULTS:
    _register(_name, _name)
_register("texfilter", "tex_filter")
_register("texrepeat", "tex_repeat")


@builtin(effect="decorates")
def d3d_transform_set_identity(world: World, *arguments: Value) -> None:
    """1.x: end a transform. Transforms do not affect drawing."""
    MATRICES.warn(world)
    world.part(Gpu).is_transformed = False


def _transform(world: World, *arguments: Value) -> None:
    """1.x: does nothing, since matrices for drawing are skipped."""
    MATRICES.warn(world)
    world.part(Gpu).is_transformed = True


# 2D games in 1.x use these to rotate and scale what they draw.
for _name in ("translation", "scaling", "rotation_z"):
    register(_transform, f"d3d_transform_set_{_name}", f"d3d_transform_add_{_name}", effect="decorates")


def _unpack(first: Value, rest: tuple[Value, ...], count: int) -> list[Value]:
    """Exactly `count` values, which GML may pass either as separate arguments or as one array."""
    values = first if isinstance(first, list) else [first, *rest]
    if len(values) != count:
        raise ArgumentError(first, f"{count} values, or an array of {count}")
    return values


def _blend(source: Value, destination: Value) -> Blend:
    for factor in (source, destination):
        if to_int(factor) not in list(Factor):
            raise ArgumentError(factor, "a blend factor, such as bm_src_alpha")
    return Blend(to_int(source), to_int(destination))


@builtin(effect="isolated")
def gpu_set_blendmode(world: World, mode: int) -> None:
    """Set the blend mode. `bm_min` and `bm_reverse_subtract` are drawn as `bm_normal`."""
    if mode in (_MIN, _REVERSE_SUBTRACT):
        Skipped("bm_min and bm_reverse_subtract").warn(world)
    elif mode not in BLEND_MODES:
        raise ArgumentError(mode, "a blend mode, such as bm_normal or bm_add")
    world.part(Canvas).blend = BLEND_MODES.get(mode, NORMAL)
    _settings(world)["blendmode"] = float(mode)


@builtin(effect="isolated")
def gpu_set_blendmode_ext(world: World, src: Value, *dest: Value) -> None:
    """Set the source and destination blend factors."""
    gpu_set_blendmode_ext_sepalpha(world, _unpack(src, dest, 2) * 2)


@builtin(effect="isolated")
def gpu_set_blendmode_ext_sepalpha(world: World, src: Value, *others: Value) -> None:
    """Set separate blend factors for colour and alpha. Those for alpha affect only surfaces."""
    factors = _unpack(src, others, 4)
    canvas = world.part(Canvas)
    canvas.blend, canvas.alpha_blend = _blend(*factors[:2]), _blend(*factors[2:])
    _settings(world)["blendmode"] = float(next((mode for mode, its in BLEND_MODES.items() if its == canvas.blend), -1))


@builtin(effect="reads")
def gpu_get_blendmode(world: World) -> Value:
    """The blend mode; -1 if the blend factors match no standard mode."""
    return _settings(world)["blendmode"]


@builtin(effect="reads")
def gpu_get_blendmode_ext(world: World) -> list[float]:
    """The two blend factors for colour."""
    return gpu_get_blendmode_ext_sepalpha(world)[:2]


@builtin(effect="reads")
def gpu_get_blendmode_ext_sepalpha(world: World) -> list[float]:
    """The two blend factors for colour, and the two for alpha."""
    return [float(factor) for factor in (*world.part(Canvas).blend, *world.part(Canvas).alpha_blend)]


def _register_factor(position: int, name: str) -> None:
    def read(world: World) -> float:
        return gpu_get_blendmode_ext_sepalpha(world)[position]

    define(f"gpu_get_blendmode_{name}", read, "", "One of the four blend factors.", effect="reads")


for _position, _name in enumerate(("src", "dest", "srcalpha", "destalpha")):
    _register_factor(_position, _name)


@builtin(effect="decorates")
def gpu_set_blendequation_sepalpha(world: World, equation: Value, *equation_alpha: Value) -> None:
    """Store the blend equations for colour and for alpha. They do not affect drawing."""
    GPU.warn(world)
    colour, alpha = map(to_real, _unpack(equation, equation_alpha, 2))
    _settings(world).update(blendequation=colour, alpha_equation=alpha)


@builtin(effect="reads")
def gpu_get_blendequation_sepalpha(world: World) -> Array:
    """The blend equations for colour and for alpha."""
    return [_settings(world)["blendequation"], _settings(world)["alpha_equation"]]


@builtin("d3d_set_fog", effect="decorates")
def gpu_set_fog(world: World, enable: Value, *others: Value) -> None:
    """Store whether fog is on, and its colour, start and end. Fog is not drawn."""
    GPU.warn(world)
    enable, *numbers = _unpack(enable, others, 4)
    _settings(world)["fog"] = (truthy(enable), *map(to_real, numbers))


@builtin(effect="reads")
def gpu_get_fog(world: World) -> Array:
    """The fog settings, as [enabled, colour, start, end]."""
    return list(_settings(world)["fog"])


@builtin("draw_set_colour_write_enable", effect="decorates")
def gpu_set_colourwriteenable(world: World, red: Value, *others: Value) -> None:
    """Set which of red, green, blue and alpha are written on a surface."""
    GPU.warn(world)
    _settings(world)["colourwriteenable"] = tuple(map(truthy, _unpack(red, others, 4)))


@builtin(effect="reads")
def gpu_get_colourwriteenable(world: World) -> Array:
    """Which of red, green, blue and alpha are written."""
    return list(_settings(world)["colourwriteenable"])


@builtin(effect="decorates")
def gpu_set_scissor(world: World, x_or_struct: Value, *others: Value) -> None:
    """Store the scissor rectangle. Drawing is not clipped to it."""
    GPU.warn(world)
    if isinstance(x_or_struct, Struct):
        x_or_struct = [own_variables(x_or_struct).get(name) for name in "xywh"]
    _settings(world)["scissor"] = tuple(map(to_int, _unpack(x_or_struct, others, 4)))


@builtin(effect="reads")
def gpu_get_scissor(world: World) -> Value:
    """The scissor rectangle, as a struct with `x`, `y`, `w` and `h`."""
    area = _settings(world)["scissor"] or (0, 0, *world.part(Display).surface_size)
    return struct_of(world, **dict(zip("xywh", area, strict=True)))


@builtin
def gpu_push_state(world: World) -> None:
    """Push all the GPU settings onto a stack."""
    canvas = world.part(Canvas)
    world.part(Gpu).stack.append((dict(_settings(world)), canvas.blend, canvas.alpha_blend))


@builtin
def gpu_pop_state(world: World) -> None:
    """Restore the GPU settings that were last pushed."""
    if (gpu := world.part(Gpu)).stack:
        canvas = world.part(Canvas)
        gpu.settings, canvas.blend, canvas.alpha_blend = gpu.stack.pop()


@builtin
def gpu_get_state(world: World) -> Handle:
    """A new ds_map of the single-valued GPU settings and the blend factors, for `gpu_set_state`."""
    state = ds_map_create(world)
    for name in _DEFAULTS:
        ds_map_set(world, state, name, _settings(world)[name])
    ds_map_set(world, state, "blendfactors", gpu_get_blendmode_ext_sepalpha(world))
    return state


@builtin
def gpu_set_state(world: World, ds_map: Value) -> None:
    """Restore the GPU settings from a ds_map that `gpu_get_state` returned."""
    found = {name: ds_map_find_value(world, ds_map, name) for name in _DEFAULTS}
    _settings(world).update({name: value for name, value in found.items() if value is not None})
    if factors := ds_map_find_value(world, ds_map, "blendfactors"):
        gpu_set_blendmode_ext_sepalpha(world, factors)


def _matrix(world: World, type_: int) -> Array:
    if not 0 <= type_ < 3:
        raise ArgumentError(type_, "matrix_view, matrix_projection or matrix_world")
    return world.part(Gpu).matrices[type_]


@builtin(effect="decorates")
def matrix_set(world: World, type_: int, matrix: Array) -> None:
    """Store the view, projection or world matrix. It does not affect drawing."""
    MATRICES.warn(world)
    _matrix(world, type_)[:] = map(to_real, _unpack(matrix, (), 16))


@builtin(effect="decorates")
def matrix_get(world: World, type_: int, result_matrix: Array | None = None) -> Array:
    """The view, projection or world matrix as `matrix_set` last stored it; the identity by default."""
    MATRICES.warn(world)
    result = [] if result_matrix is None else result_matrix
    result[:16] = _matrix(world, type_)
    return result
