"""`Skipped`, which registers stubs, and the small skipped features such as lights and video."""

from __future__ import annotations

from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.library.asynchronous import announce
from gmlike.library.registry import builtin, constants, register
from gmlike.library.shared import numbered
from gmlike.values import Value


class Skipped(NamedTuple):
    """A feature that gmlike skips. `description` is a plural noun phrase, such as "particles"."""

    description: str

    def warn(self, world: World) -> None:
        """Print a notice, once per run, that the feature is skipped."""
        world.console.notice(f"{self.description} are skipped")

    def functions(self, names: str, *, prefix: str = "", result: Value = None) -> None:
        """Register stubs that only print the notice and return `result`. `names` are separated by spaces."""

        def skip(world: World, *arguments: Value) -> Value:
            self.warn(world)
            return list(result) if isinstance(result, list) else result

        returns = "" if result is None else f" Returns {str(result).lower()}."
        skip.__doc__ = f"Does nothing: {self.description} are skipped.{returns}"
        if isinstance(result, (float, bool, str)):
            skip.__annotations__["return"] = type(result)
        register(skip, *(prefix + name for name in names.split()), effect="decorates")


LIGHTS = Skipped("lights")
VIDEOS = Skipped("videos")

constants(numbered("lighttype_", "dir point"))
constants(numbered("video_status_", "closed preparing playing paused") | numbered("video_format_", "rgba yuv"))

LIGHTS.functions("define_ambient define_direction define_point enable", prefix="draw_light_")
VIDEOS.functions("close enable_loop pause resume seek_to set_volume", prefix="video_")
VIDEOS.functions("duration format position status volume", prefix="video_get_", result=0.0)
VIDEOS.functions("video_is_looping", result=False)
VIDEOS.functions("video_draw", result=[-1.0, -1.0, -1.0])
Skipped("vector sprites").functions("enable_svg_aa enable_swf_aa set_svg_aa_level set_swf_aa_level", prefix="draw_")
Skipped("vector sprites").functions("limit prune_age prune_fraction", prefix="vector_sprite_cache_")
Skipped("analytics and ratings").functions("analytics_event analytics_event_ext shop_leave_rating")
Skipped("debugging aids").functions("audio_debug audio_sync_group_debug")
Skipped("debugging aids").functions("dbg_control_exists dbg_section_exists dbg_view_exists", result=False)


@builtin(effect="decorates")
def video_open(world: World, path: str) -> None:
    """Play nothing. At the end of this step, the Async Social event reports "video_start" and then "video_end"."""
    VIDEOS.warn(world)
    for event_type in ("video_start", "video_end"):
        announce(world, "async_social", type=event_type)
