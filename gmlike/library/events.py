"""Running events from code, and finding out which event is running."""

from __future__ import annotations

from gmlike.assets import EVENTS, EventType
from gmlike.engine.events.asynchronous import AsyncEvents
from gmlike.engine.instance import Instance
from gmlike.engine.targets import find_object
from gmlike.engine.world import World
from gmlike.library.registry import constants, methods, variable, whole_variable
from gmlike.values import Value

methods("event_perform event_perform_object event_user event_inherited")

_TYPES = "create destroy alarm step collision keyboard mouse other draw keypress keyrelease trigger cleanup gesture"
_NUMBERED_TYPES = (EventType.STEP, EventType.MOUSE, EventType.OTHER, EventType.DRAW, EventType.GESTURE)
# Events whose `ev_*` constant is named differently from the event in a room file.
_RENAMED = {
    "step": "step_normal", "begin_step": "step_begin", "end_step": "step_end",
    "outside_room": "outside", "intersect_boundary": "boundary", "path_end": "end_of_path",
    "draw": "draw_normal", "pre_draw": "draw_pre", "post_draw": "draw_post",
    "draw_gui": "gui", "draw_gui_begin": "gui_begin", "draw_gui_end": "gui_end", "async_system": "async_system_event",
    **{f"user_{slot}": f"user{slot}" for slot in range(16)},
    **{f"outside_view_{view}": f"outside_view{view}" for view in range(8)},
    **{f"intersect_view_{view}": f"boundary_view{view}" for view in range(8)},
}  # fmt: skip
_NUMBERS = {
    **{name: number for number, name in enumerate(_TYPES.split())},
    "pre_create": EventType.PRE_CREATE,
    **{
        _RENAMED.get(name, name): event.number
        for name, event in EVENTS.items()
        if event.type in _NUMBERED_TYPES and name != "window_resize"
    },
    "close_button": 30, "animation_update": 58, "animation_event": 59,
    "async_web_image_load": 60, "async_web": 62, "async_web_iap": 66, "async_web_cloud": 67,
    "async_web_networking": 68, "async_web_steam": 69, "async_social": 70, "async_push_notification": 71,
    "async_audio_recording": 73, "async_audio_playback": 74, "async_audio_playback_ended": 80,
    # The names that the asynchronous events had before 2.3.
    "web_image_load": 60, "web_sound_load": 61, "web_async": 62, "dialog_async": 63, "web_iap": 66, "web_cloud": 67,
    "web_networking": 68, "web_steam": 69, "social": 70, "push_notification": 71, "audio_recording": 73,
    "audio_playback": 74, "system_event": 75,
}  # fmt: skip
constants({f"ev_{name}": float(number) for name, number in _NUMBERS.items()})


@whole_variable
def event_type(world: World) -> float:
    """The type of the running event; -1 if none is running."""
    return float(event.type) if (event := world.events.event) else -1.0


@variable
def event_number(world: World) -> type[Instance] | float:
    """The number of the running event, which for a collision is the other object; -1 if none is running."""
    if (event := world.events.event) is None:
        return -1.0
    number = event.number
    return world.object_named(number) if isinstance(number, str) else float(number)


@variable
def event_object(world: World) -> type[Instance] | float:
    """The object that defines the running event; -1 if none is running."""
    running = world.events.running
    return (running and find_object(world, running.owner)) or -1.0


@variable
def event_data(world: World) -> Value:
    """The ds_map of details for the Broadcast Message event that is running; -1 at other times."""
    return world.part(AsyncEvents).maps["event_data"]


@variable
def event_action(world: World) -> float:
    """Always 0, because gmlike runs all of an event's actions as one piece of code."""
    return 0.0
