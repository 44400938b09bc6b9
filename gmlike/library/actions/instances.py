"""The actions that create, change and destroy instances, and set their sprites, alarms and timelines."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import find_object
from gmlike.library.actions.common import apply_relative, call_builtin, relative_point, round_even, without_relative
from gmlike.library.registry import builtin
from gmlike.values import Value


def _create(self: Instance, obj: Value, x: float, y: float, **variables: float) -> None:
    # An action whose object was deleted does nothing.
    if cls := find_object(self.world, obj):
        x, y = relative_point(self, x, y)
        with without_relative(self.world):
            self.world.create(cls, x, y, **variables)


@builtin
def action_create_object(self: Instance, obj: Value, x: float, y: float) -> None:
    """Create an instance."""
    _create(self, obj, x, y)


@builtin
def action_create_object_motion(self: Instance, obj: Value, x: float, y: float, speed: float, direction: float) -> None:
    """Create an instance that is already moving when its Create event runs."""
    _create(self, obj, x, y, speed=speed, direction=direction)


@builtin
def action_create_object_random(
    self: Instance, obj1: Value, obj2: Value, obj3: Value, obj4: Value, x: float, y: float
) -> None:
    """Create an instance of one of up to four objects, chosen at random."""
    choices = [find_object(self.world, obj) for obj in (obj1, obj2, obj3, obj4)]
    if any(choices):
        while not (chosen := choices[int(call_builtin(self, "random", 4.0))]):
            pass
        _create(self, chosen, x, y)


@builtin
def action_change_object(self: Instance, obj: Value, perform_events: bool) -> None:
    """Change the instance into an instance of another object."""
    call_builtin(self, "instance_change", obj, perform_events)


@builtin
def action_kill_object(self: Instance) -> None:
    """Destroy the instance."""
    call_builtin(self, "instance_destroy")


@builtin
def action_kill_position(self: Instance, x: float, y: float) -> None:
    """Destroy every instance at a point."""
    x, y = relative_point(self, x, y)
    with without_relative(self.world):
        call_builtin(self, "position_destroy", x, y)


@builtin
def action_inherited(self: Instance) -> None:
    """Run the parent's version of the current event."""
    call_builtin(self, "event_inherited")


@builtin
def action_execute_script(self: Scope, script: Value, *arguments: Value) -> Value:
    """Call a script."""
    return call_builtin(self, "script_execute", script, *arguments)


@builtin
def action_sprite_set(self: Instance, sprite: Value, subimage: float, speed: float) -> None:
    """Set the sprite, its frame and its animation speed. A negative subimage keeps the current frame."""
    self.sprite_index = sprite
    if subimage >= 0:
        self.image_index = subimage
    self.image_speed = speed


@builtin
def action_set_sprite(self: Instance, sprite: Value, scale: float) -> None:
    """Set the sprite and its scale. A scale of 0 or less keeps the current scale."""
    self.sprite_index = sprite
    if scale > 0:
        self.image_xscale = self.image_yscale = scale


@builtin
def action_sprite_transform(self: Instance, xscale: float, yscale: float, angle: float, mirror: int) -> None:
    """Scale, rotate and mirror the sprite. `mirror` is 1 for horizontally, 2 for vertically or 3 for both."""
    self.image_xscale = -xscale if mirror in (1, 3) else xscale
    self.image_yscale = -yscale if mirror in (2, 3) else yscale
    self.image_angle = angle


@builtin
def action_sprite_colour(self: Instance, colour: float, alpha: float) -> None:
    """Tint the sprite and set its opacity."""
    self.image_blend = round_even(colour)
    self.image_alpha = alpha


@builtin
def action_set_alarm(self: Instance, steps: float, index: float) -> None:
    """Set an alarm or, with Relative ticked, add to its remaining steps."""
    remaining = max(call_builtin(self, "alarm_get", index), 0)
    call_builtin(self, "alarm_set", index, apply_relative(self.world, remaining, round_even(steps)))


@builtin
def action_timeline_set(self: Instance, timeline: Value, position: float, paused: bool, loop: bool) -> None:
    """Set the instance's timeline, its position, and whether it is paused and loops."""
    self.timeline_index = timeline
    self.timeline_position = position
    self.timeline_running = not paused
    self.timeline_loop = loop


@builtin
def action_set_timeline(self: Instance, timeline: Value, position: float) -> None:
    """Set the instance's timeline and start it, without looping."""
    action_timeline_set(self, timeline, position, paused=False, loop=False)


@builtin
def action_set_timeline_position(self: Instance, position: float) -> None:
    """Set the position in the timeline."""
    self.timeline_position = apply_relative(self.world, self.timeline_position, position)


@builtin
def action_set_timeline_speed(self: Instance, speed: float) -> None:
    """Set the speed of the timeline."""
    self.timeline_speed = apply_relative(self.world, self.timeline_speed, speed)


@builtin
def action_timeline_start(self: Instance) -> None:
    """Start or resume the instance's timeline."""
    self.timeline_running = True


@builtin
def action_timeline_pause(self: Instance) -> None:
    """Pause the instance's timeline."""
    self.timeline_running = False


@builtin
def action_timeline_stop(self: Instance) -> None:
    """Stop the instance's timeline and reset its position to 0."""
    self.timeline_running = False
    self.timeline_position = 0.0
