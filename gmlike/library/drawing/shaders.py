"""Setting shaders and their uniforms. Only the window compiles them, so a game gets the same answers without one."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence

from gmlike.assets import Shader
from gmlike.engine.drawing.commands import record
from gmlike.engine.drawing.render_state import IDENTITY, Shading, Stage
from gmlike.engine.world import World
from gmlike.library.accessors import Field
from gmlike.library.buffers.memory import get_buffer
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.layers.general import LAYER
from gmlike.library.registry import builtin
from gmlike.library.shared import reals
from gmlike.library.textures import image_of
from gmlike.values import Array, Value, to_int, to_real
from gmlike.values.work import PROCESS, spend

Skipped("corner ids for shaders").functions("shader_enable_corner_id")
_LAYER_SHADER = Field("shader", lambda world, value: world.catalog.find(Shader, value), -1.0)
LAYER._replace(effect="isolated").setter("layer_shader", _LAYER_SHADER)
LAYER.getter("layer_get_shader", _LAYER_SHADER)


class ShaderHandles:
    """The handles that have been given out for uniforms and samplers. They are numbered as they are asked for."""

    def __init__(self, world: World) -> None:
        self.by_name: dict[tuple[int | None, str], int] = {}
        self.names: list[str] = []
        self.samplers: set[int] = set()


def stage_of(world: World, handle: int) -> Stage:
    """The stage that a sampler's handle means. Any other number is a stage's own."""
    handles = world.part(ShaderHandles)
    return handles.names[handle] if handle in handles.samplers else handle


@builtin(effect="reads")
def shaders_are_supported(*arguments: Value) -> bool:
    """Always true."""
    return True


@builtin(effect="isolated")
def shader_set(world: World, shader: Value) -> None:
    """Draw with a shader from here on."""
    world.canvas.set_shader(world.catalog.find(Shader, shader))


@builtin(effect="isolated")
def shader_reset(world: World) -> None:
    """Draw with no shader from here on."""
    world.canvas.set_shader(None)


@builtin(effect="reads")
def shader_current(world: World) -> Value:
    """The current shader, or -1."""
    return shading.shader if (shading := world.canvas.state.shading) else -1.0


@builtin(effect="reads")
def shader_is_compiled(world: World, shader: Value) -> bool:
    """True for any of the game's shaders, even one that the window cannot compile."""
    return world.catalog.find(Shader, shader) is not None


@builtin(effect="reads")
def shader_get_name(world: World, shader: Value) -> str:
    """A shader's name."""
    return world.catalog.get(Shader, shader).name


@builtin(effect="isolated")
def shader_get_uniform(world: World, shader: Value, uniform: str) -> int:
    """A handle for a shader's uniform, whether or not it has one of that name; -1 if there is no such shader."""
    handles = world.part(ShaderHandles)
    if (found := world.catalog.find(Shader, shader)) is None:
        return -1
    if (handle := handles.by_name.setdefault((found.index, uniform), len(handles.names))) == len(handles.names):
        handles.names.append(uniform)
    return handle


@builtin(effect="isolated")
def shader_get_sampler_index(world: World, shader: Value, uniform: str) -> int:
    """A handle for a shader's sampler; -1 if there is no such shader."""
    if (handle := shader_get_uniform(world, shader, uniform)) >= 0:
        world.part(ShaderHandles).samplers.add(handle)
    return handle


def _set_uniform(
    world: World, handle: Value, values: Sequence[Value], convert: Callable[[Value], float] = to_real
) -> None:
    canvas, names = world.canvas, world.part(ShaderHandles).names
    if (shading := canvas.state.shading) and handle is not None and 0 <= (number := to_int(handle)) < len(names):
        numbers = tuple(reals(values, convert))
        spend(len(numbers), PROCESS)
        if shading.uniforms.get(names[number]) != numbers:
            uniforms = {**shading.uniforms, names[number]: numbers}
            canvas.state = canvas.state.changed(shading=record(Shading, (shading.shader, uniforms, shading.textures)))


@builtin("shader_set_uniform_i", effect="isolated")
def shader_set_uniform_f(world: World, handle: Value, *values: Value) -> None:
    """Set a uniform of the current shader to up to four numbers."""
    _set_uniform(world, handle, values)


@builtin("shader_set_uniform_i_array", "shader_set_uniform_matrix_array", effect="isolated")
def shader_set_uniform_f_array(world: World, handle: Value, array: Array) -> None:
    """Set a uniform of the current shader to the numbers of an array."""
    _set_uniform(world, handle, array, lambda each: 0.0 if each is None else to_real(each))


@builtin(effect="isolated")
def shader_set_uniform_f_buffer(world: World, handle: Value, buffer: Value, offset: int, count: int) -> None:
    """Set a uniform of the current shader to `count` 32-bit floats from a buffer."""
    source = get_buffer(world, buffer)
    if count > 0 and source.fits(offset, 4 * count):
        _set_uniform(world, handle, struct.unpack(f"<{count}f", source.get(offset, 4 * count)))


@builtin(effect="isolated")
def shader_set_uniform_matrix(world: World, handle: Value) -> None:
    """Set a uniform of the current shader to the world matrix."""
    _set_uniform(world, handle, world.canvas.state.world or IDENTITY)


@builtin(effect="isolated")
def texture_set_stage(world: World, stage: int, tex: Value) -> None:
    """Give a texture to a sampler of the current shader."""
    canvas = world.canvas
    if shading := canvas.state.shading:
        key, image = stage_of(world, stage), image_of(world, tex, is_drawn_now=False)
        textures = {each: its for each, its in {**shading.textures, key: image}.items() if its}
        canvas.state = canvas.state.changed(shading=shading._replace(textures=textures))
