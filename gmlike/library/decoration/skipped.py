"""The small families: lights, video, smoothing, font effects and debugging aids."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.library.asynchronous import announce
from gmlike.library.registry import builtin, constants, register, setter, variable
from gmlike.library.shared import numbered
from gmlike.values import Value


class Skipped(NamedTuple):
    """A family of decoration, by the words that name it."""

    words: str

    def tell(self, world: World) -> None:
        """Say, once, that the family is skipped."""
        world.console.notice(f"{self.words} are skipped")

    def functions(self, names: str, *, prefix: str = "", answer: Value = None) -> None:
        """Register functions that do nothing, and give a fixed answer."""

        def skip(world: World, *arguments: Value) -> Value:
            self.tell(world)
            return list(answer) if isinstance(answer, list) else answer

        skip.__doc__ = f"Skipped, like all {self.words}." + ("" if answer is None else f" Gives {answer}.".lower())
        register(skip, *(prefix + name for name in names.split()), effect="decorates")


LIGHTS = Skipped("lights")
VIDEOS = Skipped("videos")

constants(numbered("lighttype_", "dir point"))
constants(numbered("video_status_", "closed preparing playing paused") | numbered("video_format_", "rgba yuv"))

LIGHTS.functions("define_ambient define_direction define_point enable", prefix="draw_light_")
VIDEOS.functions("close enable_loop pause resume seek_to set_volume", prefix="video_")
VIDEOS.functions("duration format position status volume", prefix="video_get_", answer=0.0)
VIDEOS.functions("video_is_looping", answer=False)
VIDEOS.functions("video_draw", answer=[-1.0, -1.0, -1.0])
Skipped("vector sprites").functions("enable_svg_aa enable_swf_aa set_svg_aa_level set_swf_aa_level", prefix="draw_")
Skipped("vector sprites").functions("limit prune_age prune_fraction", prefix="vector_sprite_cache_")
Skipped("analytics and ratings").functions("analytics_event analytics_event_ext shop_leave_rating")
Skipped("font effects").functions("font_enable_effects font_enable_sdf font_sdf_spread")
Skipped("debugging aids").functions("audio_debug audio_sync_group_debug debug_event")
Skipped("debugging aids").functions("dbg_control_exists dbg_section_exists dbg_view_exists", answer=False)


class Lighting:
    """Whether the game has asked for lighting."""

    def __init__(self, world: World) -> None:
        self.enabled = False


class Cursor:
    """The sprite that the game has asked to have drawn at the pointer."""

    def __init__(self, world: World) -> None:
        self.sprite: Value = -1.0


@variable
def cursor_sprite(world: World) -> Value:
    """The sprite for the pointer, or -1. It is kept, and not drawn."""
    return world.part(Cursor).sprite


@setter
def set_cursor_sprite(world: World, value: Value) -> None:
    Skipped("sprites for the pointer").tell(world)
    world.part(Cursor).sprite = value


@builtin(effect="decorates")
def draw_set_lighting(world: World, enable: bool) -> None:
    """Keep whether lighting is on."""
    LIGHTS.tell(world)
    world.part(Lighting).enabled = enable


@builtin(effect="reads")
def draw_get_lighting(world: World) -> bool:
    """Whether lighting is on."""
    return world.part(Lighting).enabled


@builtin(effect="decorates")
def video_open(world: World, path: str) -> None:
    """Tell the game, at the end of this step, that the video has started and ended."""
    VIDEOS.tell(world)
    for happening in ("video_start", "video_end"):
        announce(world, "async_social", type=happening)
