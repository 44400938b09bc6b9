"""The game as a whole: ending it, its speed, and the old built-in score, lives and health."""

from __future__ import annotations

import math

from gmlike.assets import EVENTS
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants, setter, variable
from gmlike.values import Value, to_real

GAMESPEED_FPS = 0
MICROSECONDS = 1e6

constants({"gamespeed_fps": float(GAMESPEED_FPS), "gamespeed_microseconds": 1.0})


class PlayerStats:
    """`score`, `lives` and `health`."""

    def __init__(self, world: World) -> None:
        self.reset()
        # The manual says that these survive `game_restart`, but the HTML5 runner resets them.
        if not world.profile.windows:
            world.hooks.before_restart.append(self.reset)

    def reset(self) -> None:
        """Restore the values that a game starts with."""
        self.score, self.lives, self.health = 0.0, -1.0, 100.0


@builtin
def game_end(world: World, return_code: int = 0) -> None:
    """End the game once this event is over."""
    world.rooms.end_game()


@builtin
def game_restart(world: World) -> None:
    """Restart the game once this event is over. Global variables keep their values."""
    world.rooms.restart_game()


@builtin(effect="reads")
def game_get_speed(world: World, type: int) -> float:
    """The game's speed, in steps per second or in microseconds per step."""
    return float(world.clock.speed) if type == GAMESPEED_FPS else MICROSECONDS / world.clock.speed


@builtin
def game_set_speed(world: World, speed: float, type: int) -> None:
    """Set the game's speed, in steps per second or in microseconds per step."""
    if not (0 < speed < math.inf and MICROSECONDS / speed < math.inf):
        raise ArgumentError(speed, "a speed above 0")
    world.clock.speed = speed if type == GAMESPEED_FPS else MICROSECONDS / speed


@variable
def game_project_name(world: World) -> str:
    """The name of the game's project."""
    return world.game.name


@variable
def room_speed(world: World) -> float:
    """The game's speed in steps per second."""
    return float(world.clock.speed)


@setter
def set_room_speed(world: World, value: Value) -> None:
    game_set_speed(world, to_real(value), GAMESPEED_FPS)


@variable
def score(world: World) -> float:
    """A global number that starts at 0."""
    return world.part(PlayerStats).score


@setter
def set_score(world: World, value: Value) -> None:
    world.part(PlayerStats).score = to_real(value)


@variable
def lives(world: World) -> float:
    """A global integer that starts at -1. The No More Lives event runs when it drops to 0 or below."""
    return world.part(PlayerStats).lives


@setter
def set_lives(world: World, value: Value) -> None:
    stats = world.part(PlayerStats)
    before, stats.lives = stats.lives, round(to_real(value), 0)
    if before > 0 >= stats.lives:
        world.events.broadcast(EVENTS["no_more_lives"])


@variable
def health(world: World) -> float:
    """A global number that starts at 100. The No More Health event runs when it drops to 0 or below."""
    return world.part(PlayerStats).health


@setter
def set_health(world: World, value: Value) -> None:
    stats = world.part(PlayerStats)
    before, stats.health = stats.health, to_real(value)
    if before > 0 >= stats.health:
        world.events.broadcast(EVENTS["no_more_health"])
