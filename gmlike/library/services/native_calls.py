"""Calls of functions that gmlike cannot run: those of native extensions and services, and missing built-ins."""

from __future__ import annotations

import functools
from typing import NamedTuple

from gmlike.assets import Game
from gmlike.assets.extensions import NativeFile, Scalar
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.buffers.access import is_buffer_address
from gmlike.library.missing import KNOWN_FUNCTIONS, missing_function
from gmlike.library.registry import Builtin, builtin
from gmlike.library.services.offline import EXTENSION_SERVICES, offline_result, service_of
from gmlike.values import Value

_ADVICE = "gmlike runs no native code, but a supplement can give its result: see docs/extensions.md"


class Answer(NamedTuple):
    """What a call gives, and a sentence that says so. With no result, the call stops the game with that message."""

    result: Scalar | None
    message: str
    # For a call with no result: the sentence that says why one which needs none is skipped.
    if_unused: str = ""


def _standing_in(result: Scalar, reason: str) -> Answer:
    shown = f'"{result}"' if isinstance(result, str) else f"{result:g}"
    return Answer(result, f"Returns {shown}, {reason}.")


def _declared_answer(game: Game, extension: str, file: NativeFile, name: str) -> Answer:
    if extension in game.native_results:
        return Answer(game.native_results[extension], "")
    if (service := service_of(name)) in EXTENSION_SERVICES:
        return _standing_in(offline_result(name), f"as when {service} is absent")
    nothing = "" if name in file.string_functions else 0.0
    if game.profile.target not in file.targets:
        return _standing_in(nothing, f"since the extension {extension} has no code for {game.profile.target}")
    if name in file.start_functions:
        return _standing_in(nothing, f"so that the extension {extension} can start without {file.name}")
    what = f"a native function of the extension {extension} ({file.name})"
    if_unused = f"It is {what}, and is skipped where its result is not used, unless it is given a buffer's address."
    return Answer(None, f"{name} is {what}. {_ADVICE}", if_unused)


def declared_answers(game: Game) -> dict[str, Answer]:
    """The answer for each function that a game's extensions declare, or whose result the user supplies."""
    files = [(name, file) for name, extension in game.extension_details.items() for file in extension.native_files]
    # Two files may declare one function for different targets.
    files.sort(key=lambda pair: game.profile.target in pair[1].targets)
    answers = {name: _declared_answer(game, owner, file, name) for owner, file in files for name in file.functions}
    supplied = {name: result for name, result in game.native_results.items() if name not in game.extensions}
    return answers | {name: Answer(result, "") for name, result in supplied.items()}


def service_answer(name: str) -> Answer | None:
    """The answer for one of GameMaker's own functions for a console or an online service."""
    service = service_of(name) if name in KNOWN_FUNCTIONS else None
    return _standing_in(offline_result(name), f"as when {service} is absent") if service else None


@not_game_state
class _Answers:
    def __init__(self, world: World) -> None:
        self.declared = declared_answers(world.game)


def _call(scope: Scope, name: str, arguments: tuple[Value, ...], otherwise: str) -> Value:
    world = scope.world
    if name in world.game.python_functions:
        return call(scope, world.functions.of(world.program.functions[name]), *arguments)
    answer = world.part(_Answers).declared.get(name) or service_answer(name) or Answer(None, otherwise)
    if answer.result is None:
        raise FatalError(answer.message)
    if answer.message:
        world.console.stand_in(name, answer.message)
    return answer.result


@builtin
def call_native(self: Scope, name: str, *arguments: Value) -> Value:
    """gmlike's own: call a function of an extension or a service, or one that a supplement supplies, by its name."""
    return _call(self, name, arguments, missing_function(name) or f"no extension declares the function {name}")


@builtin
def call_native_or_skip(self: Scope, name: str, *arguments: Value) -> None:
    """gmlike's own: `call_native` for a call whose result is not used. One that nothing answers is skipped."""
    answer = self.world.part(_Answers).declared.get(name)
    is_unanswered = answer and answer.result is None and name not in self.world.game.python_functions
    # Through a buffer's address, native code can give a result after all.
    if answer and is_unanswered and not any(map(is_buffer_address, arguments)):
        self.world.console.stand_in(name, answer.if_unused)
    else:
        call_native(self, name, *arguments)


@functools.cache
def unregistered(name: str) -> Builtin:
    """A function that gmlike cannot run, so that a game can store it. Only a call can stop the game."""

    def function(self: Scope, *arguments: Value) -> Value:
        return call_native(self, name, *arguments)

    return Builtin(name, function, {}, __name__)


class Externals:
    """The library and the name of each function that `external_define` was asked for."""

    def __init__(self, world: World) -> None:
        self.functions: list[tuple[str, str]] = []


@builtin
def external_define(
    world: World, dll: str, name: str, calltype: Value, restype: Value, argnumb: Value, *argtype: Value
) -> int:
    """A number for a function of a DLL. The DLL is not loaded."""
    functions = world.part(Externals).functions
    functions.append((dll, name))
    return len(functions) - 1


@builtin
def external_call(self: Scope, id_: int, *args: Value) -> Value:
    """The result that a supplement gives for a function of a DLL. Without one, the game stops."""
    functions = self.world.part(Externals).functions
    if not 0 <= id_ < len(functions):
        raise ArgumentError(id_, "a result of external_define")
    dll, name = functions[id_]
    return _call(self, name, args, f"{name} is a native function of {dll}. {_ADVICE}")


@builtin(effect="reads")
def external_free(id_: Value) -> None:
    """Does nothing, since no DLL is loaded."""
