"""The motion phase of a step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.motion.following import follow_path
from gmlike.engine.motion.speeds import Movers, apply_forces
from gmlike.engine.targets import event_order_of
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_PATH_END = EVENTS["path_end"]


def move_instances(world: World) -> None:
    """For each active instance, oldest first: friction, gravity, its path, and then its speed."""
    if not (awake := (movers := world.part(Movers)).awake):
        return
    # An instance's place in the order changes only when it takes a new `last_order`.
    if movers.sorted_at == world.roster.last_order:
        waiting = list(awake)
    else:
        waiting, movers.sorted_at = sorted(awake, key=event_order_of), world.roster.last_order
        awake = movers.awake = dict.fromkeys(waiting)
    try:
        while waiting:
            waiting = _move_in_turn(world, awake, waiting)
    finally:
        # All at once is quicker, and listing one that stayed put does no harm.
        world.moved.update(awake)


def _move_in_turn(world: World, awake: dict[Instance, None], turns: list[Instance]) -> list[Instance]:
    """Move instances until one has a Path Ended event, and return those that are then still to move."""
    narrow = world.narrow if world.single_precision else None
    waiting: list[Instance] = []
    for instance in turns:
        if not instance.__active__:
            # Activation wakes it again.
            del awake[instance]
            continue
        state = instance.__dict__
        if state["friction"] or state["gravity"]:
            apply_forces(instance)
        if instance.__path__ is not None and follow_path(instance) and _PATH_END in instance.__blueprint__.handlers:
            order = instance.__event_order__
            world.events.perform(instance, _PATH_END)
            spend(len(awake) + 20, VISIT)
            # The event may have started moving an instance that comes later in the order.
            waiting = sorted((i for i in awake if i.__event_order__ > order), key=event_order_of)
            # Ends the loop, once this instance has moved.
            turns.clear()
        hspeed, vspeed = state["hspeed"], state["vspeed"]
        if hspeed or vspeed:
            # The setters of `x` and `y`, inlined for speed.
            x, y = state["x"] + hspeed, state["y"] + vspeed
            if narrow:
                x, y = narrow(x), narrow(y)
            state["x"] = x
            state["y"] = y
            instance.__box__ = None
            if instance.__indexed_as__:
                world.stale_boxes[instance] = None
        elif not (instance.gravity or instance.speed) and instance.__path__ is None:
            del awake[instance]
    return waiting
