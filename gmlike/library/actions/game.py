"""The actions that affect the whole game: rooms, sounds, messages, score, lives and health."""

from __future__ import annotations

from gmlike.engine.drawing.cursor import Cursor
from gmlike.engine.host.display import NO_CURSOR, Display
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.library.actions.common import apply_relative, call_builtin, read_global, round_even, write_global
from gmlike.library.registry import builtin, register
from gmlike.values import Value


@builtin
def action_another_room(self: Scope, room: Value, transition: Value = None) -> None:
    """Go to a room. As in Studio 1.x, the transition is ignored."""
    call_builtin(self, "room_goto", room)


@builtin
def action_current_room(self: Scope, transition: Value = None) -> None:
    """Restart the room."""
    call_builtin(self, "room_restart")


@builtin
def action_previous_room(self: Scope, transition: Value = None) -> None:
    """Go to the previous room."""
    call_builtin(self, "room_goto_previous")


@builtin
def action_next_room(self: Scope, transition: Value = None) -> None:
    """Go to the next room."""
    call_builtin(self, "room_goto_next")


@builtin
def action_restart_game(self: Scope) -> None:
    """Restart the game."""
    call_builtin(self, "game_restart")


@builtin
def action_end_game(self: Scope) -> None:
    """End the game."""
    call_builtin(self, "game_end")


@builtin(effect="isolated")
def action_sound(self: Scope, sound: Value, loop: bool) -> None:
    """Play a sound. Does nothing if the sound is -1, as it is when the asset was deleted."""
    if sound != -1:
        call_builtin(self, "audio_play_sound", sound, 1.0, loop)


@builtin
def action_end_sound(self: Scope, sound: Value) -> None:
    """Stop a sound."""
    if sound != -1:
        call_builtin(self, "audio_stop_sound", sound)


@builtin
def action_message(self: Scope, message: Value) -> None:
    """Show a message."""
    call_builtin(self, "show_message", message)


@builtin
def action_set_score(world: World, score: float) -> None:
    """Set the score, rounding the value to a whole number."""
    write_global(world, "score", apply_relative(world, read_global(world, "score"), round_even(score)))


@builtin
def action_set_life(world: World, lives: float) -> None:
    """Set the number of lives, rounding the value to a whole number."""
    write_global(world, "lives", apply_relative(world, read_global(world, "lives"), round_even(lives)))


@builtin
def action_set_health(world: World, health: float) -> None:
    """Set the health."""
    write_global(world, "health", apply_relative(world, read_global(world, "health"), health))


@builtin
def action_set_cursor(world: World, sprite: Value, show_cursor: bool) -> None:
    """Set `cursor_sprite`, and show or hide the ordinary cursor."""
    world.part(Cursor).choose(sprite)
    world.part(Display).cursor = 0 if show_cursor else NO_CURSOR


def _obsolete(*arguments: Value) -> None:
    """Does nothing. This action is from older versions of GameMaker, and has no effect in Studio 1.x either."""


def _skipped(*arguments: Value) -> None:
    """Does nothing in gmlike, since this action cannot affect play."""


register(
    _obsolete,
    *["action_unknown", "action_path_old", "action_draw_font", "action_draw_font_old", "action_highscore"],
    *["action_fill_colour", "action_line_colour"],
    effect="reads",
)
register(
    _skipped,
    *["action_set_caption", "action_fullscreen", "action_snapshot"],
    *["action_webpage", "action_splash_web", "action_highscore_show"],
    effect="decorates",
)
