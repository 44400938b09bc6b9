"""Shaders and textures. Each image counts as a whole texture, since there are no texture pages."""

from __future__ import annotations

from gmlike.assets import Background, Font, Shader, Sprite, TileSet
from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.decoration.surfaces import find_surface
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Pointer, Value

SHADERS = Skipped("shaders")
TEXTURES = Skipped("textures and texture pages")

constants(numbered("texturegroup_status_", "unloaded loading loaded fetched"))
SHADERS.functions("f f_array f_buffer i i_array matrix matrix_array", prefix="shader_set_uniform_")
SHADERS.functions("shader_enable_corner_id")
SHADERS.functions("shaders_are_supported", result=True)
TEXTURES.functions("draw_texture_flush draw_flush font_cache_glyph font_set_cache_size")
TEXTURES.functions("debug_messages flush prefetch global_scale set_stage set_blending set_priority", prefix="texture_")
TEXTURES.functions("interpolation interpolation_ext repeat repeat_ext", prefix="texture_set_")
TEXTURES.functions("sprite_set_cache_size sprite_set_cache_size_ext texturegroup_set_mode texturegroup_unload")
TEXTURES.functions("flush flush_multi prefetch prefetch_multi", prefix="sprite_", result=0.0)
TEXTURES.functions("flush flush_multi prefetch prefetch_multi", prefix="background_", result=0.0)
TEXTURES.functions("texturegroup_load", result=0.0)
TEXTURES.functions("texturegroup_get_status", result=3.0)
TEXTURES.functions("texture_is_ready", result=True)
TEXTURES.functions("texture_get_width texture_get_height", result=1.0)
TEXTURES.functions("texture_get_uvs font_get_uvs background_get_uvs", result=[0.0, 0.0, 1.0, 1.0])
TEXTURES.functions("sprite_get_uvs tileset_get_uvs", result=[0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0])


class ShaderState:
    """The current shader, and the handles that have been assigned to uniforms and textures."""

    def __init__(self, world: World) -> None:
        self.current: Shader | None = None
        self.uniforms: dict[tuple[int | None, str], int] = {}
        # Textures of the same size share a pointer, whose address is 1 plus the size's index here.
        self.sizes: list[tuple[int, int]] = []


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


def _texture(world: World, size: tuple[int, int]) -> Pointer:
    TEXTURES.warn(world)
    if size not in (sizes := world.part(ShaderState).sizes):
        sizes.append(size)
    return Pointer(sizes.index(size) + 1)


def _texture_of(world: World, sprite: Sprite | None) -> Pointer:
    return _texture(world, (sprite.width, sprite.height) if sprite else (1, 1))


def _size(world: World, tex: Value) -> tuple[int, int]:
    sizes = world.part(ShaderState).sizes
    return sizes[tex.address - 1] if isinstance(tex, Pointer) and 0 < tex.address <= len(sizes) else (1, 1)


@builtin(effect="decorates")
def sprite_get_texture(world: World, spr: Value, subimg: float) -> Value:
    """A placeholder pointer for a sprite's texture."""
    return _texture_of(world, world.catalog.get(Sprite, spr))


@builtin(effect="decorates")
def background_get_texture(world: World, back: Value) -> Value:
    """1.x: a placeholder pointer for a background's texture."""
    return _texture_of(world, world.catalog.get(Background, back))


@builtin(effect="decorates")
def tileset_get_texture(world: World, tileset: Value) -> Value:
    """A placeholder pointer for a tile set's texture."""
    return _texture_of(world, world.catalog.get(TileSet, tileset).sprite)


@builtin(effect="decorates")
def font_get_texture(world: World, font: Value) -> Value:
    """A placeholder pointer for a font's texture."""
    world.catalog.get(Font, font)
    return _texture_of(world, None)


@builtin("surface_get_texture_depth", effect="decorates")
def surface_get_texture(world: World, surface_id: Value) -> Value:
    """A placeholder pointer for a surface's texture, or -1."""
    return _texture(world, surface.size) if (surface := find_surface(world, surface_id)) else -1.0


@builtin(effect="decorates")
def texture_get_texel_width(world: World, tex: Value) -> float:
    """The width of one texel: 1 divided by the texture's width in pixels."""
    return 1 / max(_size(world, tex)[0], 1)


@builtin(effect="decorates")
def texture_get_texel_height(world: World, tex: Value) -> float:
    """The height of one texel: 1 divided by the texture's height in pixels."""
    return 1 / max(_size(world, tex)[1], 1)
