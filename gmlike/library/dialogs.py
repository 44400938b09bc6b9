"""Dialogs. Each is also printed. An asynchronous one is answered at once, and reports at the end of the step."""

from __future__ import annotations

from gmlike.engine.host.dialogs import Answer, Dialog, Dialogs
from gmlike.engine.world import World
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.debugging import show_debug_message
from gmlike.library.registry import builtin
from gmlike.library.strings.formatting import string
from gmlike.values import Value, leading_number, to_real

_asks = builtin(effect="stands in", stands_in_when="neither the input nor a person at the window answers it")


def _printed(world: World, value: Value) -> str:
    show_debug_message(world, text := string(world, value))
    return text


def _question(world: World, name: str, text: Value) -> bool:
    return bool(world.part(Dialogs).ask(Dialog("question", _printed(world, text)), name))


def _prompt(world: World, name: str, text: Value, default: str) -> str | None:
    answer: Answer = world.part(Dialogs).ask(Dialog("prompt", _printed(world, text), default), name)
    return answer if isinstance(answer, str) else None


def _number(world: World, name: str, text: Value, default: Value) -> float | None:
    shown = string(world, default)
    answer = _prompt(world, name, text, shown)
    if answer in (shown, "") and not isinstance(default, str):
        # The box shows only two decimals.
        return to_real(default)
    return None if answer is None else leading_number(answer or shown)


def _report(world: World, is_accepted: bool, **details: Value) -> int:
    return world.part(AsyncQueue).answer("async_dialog", status=float(is_accepted), **details)


@builtin(effect="isolated")
def show_message(world: World, str_: Value) -> None:
    """Print the message. In the window, also show it and wait."""
    world.part(Dialogs).show(_printed(world, str_))


@_asks
def show_question(world: World, str_: Value) -> bool:
    """Ask for yes or no. Unanswered, it gives yes."""
    return _question(world, "show_question", str_)


@_asks
def get_string(world: World, str_: Value, def_: str) -> str:
    """Ask for a text; Cancel gives an empty one. Unanswered, it gives the default."""
    return _prompt(world, "get_string", str_, def_) or ""


@_asks
def get_integer(world: World, str_: Value, def_: Value) -> float | None:
    """Ask for a number; Cancel, or a text that is no number, gives undefined. Unanswered, it gives the default."""
    return _number(world, "get_integer", str_, def_)


@builtin
def show_message_async(world: World, string: Value) -> int:
    """Like `show_message`. At the end of this step, the Async Dialog event runs."""
    show_message(world, string)
    return _report(world, True)


@_asks
def show_question_async(world: World, string: Value) -> int:
    """Like `show_question`. At the end of this step, the Async Dialog event has the answer as its status."""
    return _report(world, _question(world, "show_question_async", string))


@_asks
def get_string_async(world: World, string: Value, default: str) -> int:
    """Like `get_string`. At the end of this step, the Async Dialog event has the answer as its result."""
    answer = _prompt(world, "get_string_async", string, default)
    return _report(world, answer is not None, result=answer or "")


@_asks
def get_integer_async(world: World, string: Value, default: float) -> int:
    """Like `get_integer`. At the end of this step, the Async Dialog event has the answer as its value."""
    answer = _number(world, "get_integer_async", string, default)
    return _report(world, answer is not None, value=answer)


@_asks
def get_login_async(world: World, name: str, password: str) -> int:
    """Ask for a name and then a password. At the end of this step, the Async Dialog event has both."""
    user = _prompt(world, "get_login_async", "Log in", name)
    word = None if user is None else world.part(Dialogs).ask(Dialog("prompt", "Password", password), "get_login_async")
    return _report(world, word is not None, username=user or "", password=word or "")


@builtin("get_open_filename_ext", "get_save_filename", "get_save_filename_ext", effect="stands in")
def get_open_filename(world: World, filter_: str, fname: str, directory: str = "", caption: str = "") -> str:
    """Returns an empty string, as if it had been cancelled, since a game cannot reach files outside its own."""
    return ""


@builtin("action_show_info", effect="decorates")
def show_info(world: World) -> None:
    """1.x: does nothing, because gmlike does not load the Game Information page."""
    world.console.notice("the Game Information page is not shown")
