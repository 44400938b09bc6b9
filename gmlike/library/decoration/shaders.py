"""Shaders, which can be set but do not affect drawing."""

from __future__ import annotations

from gmlike.assets import Shader
from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin
from gmlike.values import Value

SHADERS = Skipped("shaders")

SHADERS.functions("f f_array f_buffer i i_array matrix matrix_array", prefix="shader_set_uniform_")
SHADERS.functions("shader_enable_corner_id")
SHADERS.functions("shaders_are_supported", result=True)


class ShaderState:
    """The current shader, and the handles that have been assigned to uniforms."""

    def __init__(self, world: World) -> None:
        self.current: Shader | None = None
        self.uniforms: dict[tuple[int | None, str], int] = {}


@builtin(effect="decorates")
def shader_set(world: World, shader: Value) -> None:
    """Set the current shader. It does not affect drawing."""
    SHADERS.warn(world)
    world.part(ShaderState).current = world.catalog.find(Shader, shader)


@builtin(effect="decorates")
def shader_reset(world: World) -> None:
    """Clear the current shader."""
    world.part(ShaderState).current = None


@builtin(effect="reads")
def shader_current(world: World) -> Value:
    """The current shader, or -1."""
    return world.part(ShaderState).current or -1.0


@builtin(effect="reads")
def shader_is_compiled(world: World, shader: Value) -> bool:
    """True for any of the game's shaders, although gmlike compiles none."""
    return world.catalog.find(Shader, shader) is not None


@builtin(effect="reads")
def shader_get_name(world: World, shader: Value) -> str:
    """A shader's name."""
    return world.catalog.get(Shader, shader).name


@builtin("shader_get_sampler_index", effect="decorates")
def shader_get_uniform(world: World, shader: Value, uniform: str) -> int:
    """A placeholder handle for a shader's uniform or sampler; -1 if there is no such shader."""
    SHADERS.warn(world)
    uniforms, found = world.part(ShaderState).uniforms, world.catalog.find(Shader, shader)
    return uniforms.setdefault((found.index, uniform), len(uniforms)) if found else -1
