"""Dialogs. None is shown, so that a run replays: each is answered as by someone who presses Enter."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.asynchronous import Requests
from gmlike.library.debugging import show_message
from gmlike.library.registry import builtin
from gmlike.values import Value, leading_number, to_real


def _ask(world: World, question: Value) -> None:
    world.console.notice("dialogs are not shown: a question is answered with yes, and a prompt with its default")
    show_message(world, question)


def _answer(world: World, question: Value, **details: Value) -> int:
    _ask(world, question)
    return world.part(Requests).answer("async_dialog", status=1.0, **details)


@builtin
def show_question(world: World, str_: Value) -> bool:
    """Print a question, and answer yes."""
    _ask(world, str_)
    return True


@builtin
def get_string(world: World, str_: Value, def_: str) -> str:
    """Print a prompt, and give its default."""
    _ask(world, str_)
    return def_


@builtin
def get_integer(world: World, str_: Value, def_: Value) -> Value:
    """Print a prompt, and give its default; undefined if that is no number."""
    _ask(world, str_)
    return leading_number(def_) if isinstance(def_, str) else to_real(def_)


@builtin("show_question_async")
def show_message_async(world: World, string: Value) -> int:
    """Print a message or question, and send the Dialog event for OK or yes at the end of this step."""
    return _answer(world, string)


@builtin
def get_string_async(world: World, string: Value, default: str) -> int:
    """Print a prompt, and send the Dialog event with its default at the end of this step."""
    return _answer(world, string, result=default)


@builtin
def get_integer_async(world: World, string: Value, default: float) -> int:
    """Print a prompt, and send the Dialog event with its default at the end of this step."""
    return _answer(world, string, value=default)


@builtin
def get_login_async(world: World, name: str, password: str) -> int:
    """Send the Dialog event with the name and password as they were given, at the end of this step."""
    return _answer(world, "Log in", username=name, password=password)


@builtin("get_open_filename_ext", "get_save_filename", "get_save_filename_ext")
def get_open_filename(world: World, filter_: str, fname: str, directory: str = "", caption: str = "") -> str:
    """An empty string, as when the dialog is cancelled."""
    world.console.notice("dialogs that choose a file are not shown, and count as cancelled")
    return ""


@builtin("action_show_info", effect="decorates")
def show_info(world: World) -> None:
    """1.x: skipped. The game's page of information is not read."""
    world.console.notice("the game's page of information is not shown")
