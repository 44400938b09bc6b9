"""Debug messages, errors, probes, and stubs for GameMaker's debug overlay."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Iterator

from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.host.error_reports import SourceMap
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.encodings.text import to_utf8
from gmlike.library.registry import builtin, register, variable
from gmlike.library.strings.formatting import string, string_ext
from gmlike.values import Array, Handle, Value


def _print(world: World, text: str) -> None:
    # A string may hold raw bytes, which the output stream could not encode.
    world.console.output(text if text.isascii() else to_utf8(text).decode(errors="replace"))


@builtin(effect="isolated")
def show_debug_message(world: World, value_or_format: Value, *values: Value) -> None:
    """Print a line: a value, or a format and its values as for `string`."""
    _print(world, string(world, value_or_format, *values))


@builtin(effect="isolated")
def show_debug_message_ext(world: World, value_or_format: Value, values_array: Array) -> None:
    """Print a line from a format and an array of values."""
    _print(world, string_ext(world, value_or_format, values_array))


class ShownError(GameError):
    """The error that `show_error` raises. Its message is reported as the game wrote it, with nothing added."""


@builtin(effect="isolated")
def show_error(world: World, str_: str, abort: bool = True) -> None:
    """Stop the game with an error. In Studio 1.x only, `abort` = false prints the error and continues."""
    if abort or world.profile.dialect != "1.x":
        raise ShownError(str_)
    world.console.notice("errors that the game lets its player ignore are printed, and ignored")
    _print(world, str_)


def _call_stack() -> Iterator[str]:
    for frame in frames_from(inspect.currentframe()):
        source_map: SourceMap | None = frame.f_globals.get("__source_map__")
        if source_map is not None:
            _, _, column, _ = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            if call := source_map.locate(frame, column):
                yield f"{call[0]}:{call[1].line}"


@builtin(effect="reads")
def debug_get_callstack(maxdepth: int | None = None) -> Array:
    """An array of the running GML calls as "name:line", innermost first, ending with 0."""
    return [*itertools.islice(_call_stack(), None if maxdepth is None else max(maxdepth, 0)), 0.0]


class CrashHandler:
    """The function that a game wants called when an error stops it."""

    def __init__(self, world: World) -> None:
        self.function: Value = None


@builtin(effect="isolated")
def exception_unhandled_handler(world: World, user_handler: Value) -> Value:
    """Store a handler for uncaught errors and return the previous one. gmlike never calls it, and prints a notice."""
    if user_handler is not None:
        world.functions.get(user_handler)
        world.console.notice("the game's exception_unhandled_handler is not called: gmlike reports an error itself")
    handler = world.part(CrashHandler)
    previous, handler.function = handler.function, user_handler
    return previous


@builtin(effect="reads")
def gml_pragma(command: str, *arguments: Value) -> None:
    """An instruction to the compiler. As in GameMaker, it does nothing at run time."""


@builtin(effect="reads")
def code_is_compiled(world: World) -> bool:
    """Whether the game runs outside GameMaker's virtual machine: true on HTML5, false on Windows."""
    return not world.profile.windows


@variable
def debug_mode(world: World) -> bool:
    """Always false: GameMaker's debugger is never attached."""
    return False


@builtin(effect="isolated")
def probe(world: World, *values: Value) -> None:
    """Record values in the trace. This function exists only in gmlike; a game's own `probe` replaces it."""
    if world.console.on_probe:
        world.console.on_probe(values)


_OVERLAY_CONTROLS = """add_font_glyphs button checkbox colour control_delete drop_down same_line section section_delete
    set_section set_view slider slider_int sprite sprite_button text text_input text_separator view view_delete watch"""


def _skip_overlay(*arguments: Value) -> None:
    """Does nothing, because gmlike never shows GameMaker's debug overlay."""


register(_skip_overlay, "show_debug_overlay", "show_debug_log", effect="decorates")
register(_skip_overlay, *(f"dbg_{control}" for control in _OVERLAY_CONTROLS.split()), effect="decorates")


@builtin(effect="decorates")
def ref_create(*arguments: Value) -> Handle:
    """A handle for the debug overlay, which gmlike never shows. It is the same for every variable."""
    return Handle("dbgref", 0)


@builtin("is_mouse_over_debug_overlay", "is_keyboard_used_debug_overlay")
def is_debug_overlay_open() -> bool:
    """Always false, because gmlike never shows GameMaker's debug overlay."""
    return False
