"""Dialogs. So that a run can be replayed, none is shown: each is answered as if the player pressed Enter."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.debugging import show_message
from gmlike.library.registry import builtin
from gmlike.values import Value, leading_number, to_real


def _ask(world: World, question: Value) -> None:
    world.console.notice("dialogs are not shown: a question is answered with yes, and a prompt with its default")
    show_message(world, question)


def _ask_async(world: World, question: Value, **details: Value) -> int:
    _ask(world, question)
    return world.part(AsyncQueue).answer("async_dialog", status=1.0, **details)


@builtin
def show_question(world: World, str_: Value) -> bool:
    """Print the question and return true, without showing a dialog."""
    _ask(world, str_)
    return True


@builtin
def get_string(world: World, str_: Value, def_: str) -> str:
    """Print the prompt and return the default, without showing a dialog."""
    _ask(world, str_)
    return def_


@builtin
def get_integer(world: World, str_: Value, def_: Value) -> float | None:
    """Print the prompt and return the default, without showing a dialog; undefined if the default is not a number."""
    _ask(world, str_)
    return leading_number(def_) if isinstance(def_, str) else to_real(def_)


@builtin("show_question_async")
def show_message_async(world: World, string: Value) -> int:
    """Print the text. At the end of this step, the Async Dialog event runs as if the player chose OK or Yes."""
    return _ask_async(world, string)


@builtin
def get_string_async(world: World, string: Value, default: str) -> int:
    """Print the prompt. At the end of this step, the Async Dialog event runs with the default as the answer."""
    return _ask_async(world, string, result=default)


@builtin
def get_integer_async(world: World, string: Value, default: float) -> int:
    """Print the prompt. At the end of this step, the Async Dialog event runs with the default as the answer."""
    return _ask_async(world, string, value=default)


@builtin
def get_login_async(world: World, name: str, password: str) -> int:
    """Show no dialog. At the end of this step, the Async Dialog event runs with this name and password."""
    return _ask_async(world, "Log in", username=name, password=password)


@builtin("get_open_filename_ext", "get_save_filename", "get_save_filename_ext")
def get_open_filename(world: World, filter_: str, fname: str, directory: str = "", caption: str = "") -> str:
    """Return an empty string, as if the dialog had been cancelled. No dialog is shown."""
    world.console.notice("dialogs that choose a file are not shown, and count as cancelled")
    return ""


@builtin("action_show_info", effect="decorates")
def show_info(world: World) -> None:
    """1.x: does nothing, because gmlike does not load the Game Information page."""
    world.console.notice("the Game Information page is not shown")
