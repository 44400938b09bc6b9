"""An instance on a path."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import TYPE_CHECKING, cast

from gmlike.assets import PathAsset
from gmlike.engine.motion.paths import PathName, Paths
from gmlike.engine.motion.speeds import wake
from gmlike.engine.variables import Real
from gmlike.geometry.angles import unit_step
from gmlike.geometry.tracks import Track
from gmlike.values import divide, to_int, to_real
from gmlike.values.aliases import AsBool

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

NO_PATH = -1


class EndAction(IntEnum):
    """The values of GML's `path_action_*` constants."""

    STOP = 0
    RESTART = 1
    CONTINUE = 2
    REVERSE = 3


class PathPosition(Real):
    """`path_position`. A write saves `path_positionprevious` first, so no step has to update it on every instance."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__path_before__ = instance.world.clock.step, instance.path_positionprevious
        instance.__dict__[self.name] = self.stored(instance, value)


class PathVariables:
    """GML's path variables."""

    __path__: PathAsset | None = None
    # Where in the room the path's own start lies.
    __path_origin__: tuple[float, float] = (0.0, 0.0)
    # A step's number, and `path_positionprevious` in that step.
    __path_before__: tuple[int, float] = (-1, 0.0)

    path_position = PathPosition(0.0)
    path_speed = Real(0.0)
    path_scale = Real(1.0)
    path_orientation = Real(0.0)
    path_endaction = Real(0.0)

    @property
    def path_index(self) -> PathAsset | int:
        """The path that the instance follows, or -1."""
        if self.__path__ is None:
            return NO_PATH
        return cast("Instance", self).world.catalog.find(PathAsset, self.__path__) or self.__path__

    @property
    def path_positionprevious(self) -> float:
        """`path_position` as the step began."""
        step, position = self.__path_before__
        return position if step == cast("Instance", self).world.clock.step else self.path_position

    @path_positionprevious.setter
    def path_positionprevious(self, position: float) -> None:
        world = cast("Instance", self).world
        self.__path_before__ = world.clock.step, world.narrow(to_real(position))


def path_start(self: Instance, path: PathName, speed: float, endaction: float, absolute: AsBool) -> None:
    """Follow a path: at its own coordinates if `absolute`, or else starting from here. An empty path is ignored."""
    paths = self.world.part(Paths)
    found = paths.find(path)
    self.__path__ = None
    if found is None or (track := paths.track(found)).length <= 0:
        return
    self.__path__ = found
    self.path_speed = speed
    self.path_position = self.path_positionprevious = 0.0 if speed >= 0 else 1.0
    self.path_scale, self.path_orientation, self.path_endaction = 1.0, 0.0, to_int(endaction)
    if absolute:
        self.x, self.y, _ = track.at(self.path_position)
    self.__path_origin__ = track.at(0)[:2] if absolute else (self.x, self.y)
    wake(self)


def path_end(self: Instance) -> None:
    """Leave the path, with no Path Ended event."""
    self.__path__ = None


def _place(instance: Instance, track: Track, position: float, sign: int = 1) -> tuple[float, float]:
    """Where in the room a position on the track lies, once rotated and scaled; mirrored if `sign` is -1."""
    (start_x, start_y, _), (x, y, _) = track.at(0), track.at(position)
    dx, dy = x - start_x, y - start_y
    across, down = unit_step(instance.path_orientation * math.pi / 180)
    (origin_x, origin_y), scale = instance.__path_origin__, sign * instance.path_scale
    return origin_x + scale * (dx * across - dy * down), origin_y + scale * (dy * across + dx * down)


def _apply_end_action(instance: Instance, track: Track) -> None:
    action, position = instance.path_endaction, instance.path_position
    # GameMaker treats a position of exactly 0 as having passed the far end.
    sign = -1 if position < 0 else 1
    if action in (EndAction.RESTART, EndAction.CONTINUE):
        if action == EndAction.CONTINUE:
            instance.__path_origin__ = _place(instance, track, 1, sign)
        instance.path_position = position - sign
    elif action == EndAction.REVERSE:
        instance.path_position = -position if position < 0 else 2 - position
        instance.path_speed = -sign * abs(instance.path_speed)
    elif instance.path_speed or action != EndAction.STOP:
        # GameMaker jumps to the far end even when going backwards.
        instance.path_position = 1.0
        instance.__path__ = None


def follow_path(instance: Instance) -> bool:
    """Take one step along the instance's path, if it has one, and return whether that reached an end."""
    if instance.__path__ is None:
        return False
    paths = instance.world.part(Paths)
    path = paths.find(instance.__path__)
    if path is None or (track := paths.track(path)).length <= 0:
        return False
    rate = divide(track.at(instance.path_position)[2], 100 * instance.path_scale)
    instance.path_position += instance.path_speed * rate / track.length
    at_end = instance.path_position >= 1 or instance.path_position <= 0
    if at_end:
        _apply_end_action(instance, track)
    x, y = _place(instance, track, instance.path_position)
    # The instance faces the way that it went and has no speed of its own.
    instance.hspeed, instance.vspeed, instance.speed = x - instance.x, y - instance.y, 0.0
    instance.x, instance.y = x, y
    return at_end and instance.path_speed != 0
