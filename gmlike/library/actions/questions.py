"""The question actions, which test a condition."""

from __future__ import annotations

from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.tables.tolerance import Tolerance
from gmlike.engine.world import World
from gmlike.library.actions.common import apply_comparison, call_builtin, read_global, relative_point, round_even
from gmlike.library.registry import builtin
from gmlike.values import Value, truthy

# An instance closer than this to a grid line is aligned with it.
_GRID_TOLERANCE = 0.001


@builtin(effect="reads")
def action_if(expression: bool) -> bool:
    """Whether an expression is true."""
    return expression


@builtin(effect="reads")
def action_if_variable(world: World, variable: Value, value: Value, operation: int) -> bool:
    """Compare two values. `operation` is 0 equal, 1 less, 2 greater, 3 at most or 4 at least."""
    return apply_comparison(variable, value, operation, world.part(Tolerance).epsilon)


@builtin(effect="reads")
def action_if_empty(self: Instance, x: float, y: float, against_all: bool) -> bool:
    """Whether a position is free of collisions with solid instances, or with any if `against_all` is true."""
    return truthy(call_builtin(self, "place_empty" if against_all else "place_free", *relative_point(self, x, y)))


@builtin(effect="reads")
def action_if_collision(self: Instance, x: float, y: float, against_all: bool) -> bool:
    """Whether the instance would collide at a position with a solid instance, or any if `against_all` is true."""
    return not action_if_empty(self, x, y, against_all)


@builtin(effect="reads")
def action_if_object(self: Instance, obj: Value, x: float, y: float) -> bool:
    """Whether the instance would collide with an object at a position."""
    return truthy(call_builtin(self, "place_meeting", *relative_point(self, x, y), obj))


@builtin(effect="reads")
def action_if_number(self: Scope, obj: Value, number: float, operation: int) -> bool:
    """Compare the number of instances of an object with a number. `operation` is as in `action_if_variable`."""
    return apply_comparison(call_builtin(self, "instance_number", obj), number, operation)


@builtin
def action_if_dice(self: Scope, sides: float) -> bool:
    """True at random, with a chance of one in `sides`."""
    return sides <= 1 or bool(call_builtin(self, "random", round_even(1000 * sides)) <= 1000)


@builtin
def action_if_question(self: Scope, question: Value) -> bool:
    """Ask the player a question, and return whether the answer is yes."""
    return truthy(call_builtin(self, "show_question", question))


@builtin(effect="reads")
def action_if_mouse(self: Scope, button: int) -> bool:
    """Whether a mouse button is held or was just released: 1 left, 2 right, 3 middle. For 0, whether none is held."""
    if button not in (1, 2, 3):
        return not read_global(self.world, "mouse_button")
    return any(call_builtin(self, test, button) for test in ("mouse_check_button", "mouse_check_button_released"))


@builtin(effect="reads")
def action_if_aligned(self: Instance, hsnap: float, vsnap: float) -> bool:
    """Whether the instance is aligned with a grid."""
    axes = ((self.x, hsnap), (self.y, vsnap))
    return all(abs(pos - snap * round_even(pos / snap)) < _GRID_TOLERANCE for pos, snap in axes if snap > 0)


@builtin(effect="reads")
def action_if_previous_room(world: World) -> bool:
    """Whether there is a previous room."""
    return not apply_comparison(read_global(world, "room"), read_global(world, "room_first"), 0)


@builtin(effect="reads")
def action_if_next_room(world: World) -> bool:
    """Whether there is a next room."""
    return not apply_comparison(read_global(world, "room"), read_global(world, "room_last"), 0)


@builtin(effect="reads")
def action_if_sound(self: Scope, sound: Value) -> bool:
    """Whether a sound is playing."""
    return truthy(call_builtin(self, "audio_is_playing", sound))


@builtin(effect="reads")
def action_if_score(world: World, value: float, operation: int) -> bool:
    """Compare the score with a value. `operation` is as in `action_if_variable`."""
    return apply_comparison(read_global(world, "score"), value, operation)


@builtin(effect="reads")
def action_if_life(world: World, value: float, operation: int) -> bool:
    """Compare the number of lives with a value. `operation` is as in `action_if_variable`."""
    return apply_comparison(read_global(world, "lives"), value, operation)


@builtin(effect="reads")
def action_if_health(world: World, value: float, operation: int) -> bool:
    """Compare the health with a value. `operation` is as in `action_if_variable`."""
    return apply_comparison(read_global(world, "health"), value, operation)
