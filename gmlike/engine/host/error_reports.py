"""Turning an exception in a running game into a report in GML's terms.

Compiled GML is plain Python, so its errors arrive as Python's own exceptions. Everything in the report is read from
the traceback afterwards, and a game that does not fail pays nothing for it.
"""

from __future__ import annotations

import bisect
import itertools
import linecache
import re
import sys
from collections.abc import Iterator, Mapping
from numbers import Real
from pathlib import Path
from types import CodeType, FrameType, TracebackType
from typing import TYPE_CHECKING, Any, Protocol

from gmlike.engine.host.call_stack import frames_from, too_deep
from gmlike.errors import ArgumentError, FatalError, GameError, GmlikeError, Place, asset_advice, did_you_mean
from gmlike.values import HasVariables, Struct, describe, gml_name, identity, own_variables
from gmlike.values.annotations import annotations_of
from gmlike.values.kinds import Reference
from gmlike.values.names import FUNCTION_NAMES

if TYPE_CHECKING:
    from gmlike.engine.tables.program import Scope


class SourceMap(Protocol):
    """Compiled GML keeps one of these in its globals, as `__source_map__`."""

    def locate(self, frame: FrameType, column: int | None) -> tuple[str, Place] | None:
        """The GML function and place for a position in compiled code."""


_TYPE_WORDS = {
    "NoneType": "undefined", "float": "a number", "int": "a number", "Int64": "a number", "Int32": "a number",
    "bool": "a number", "str": "a string", "list": "an array", "Struct": "a struct", "Method": "a method",
}  # fmt: skip
_MANY_NAMES, _NEAR_NAMES = 200, 20
# Begins the qualified name of the code of a generated built-in.
BUILT_IN = "the built-in "


def note_context(error: Exception, scope: Scope, activity: str) -> None:
    """Record on an exception which event, instance and step it came from, unless an inner call already has."""
    notes = vars(error)
    if not notes.get("during"):
        who = ""
        if isinstance(scope, Reference):
            _, number, name = identity(scope)
            # A room's creation code runs in a dummy instance.
            who = f" of {name} (instance {number})" if number != -1 else ""
        notes["during"] = f"during {activity}{who}, step {scope.world.clock.step}"


def traceback_entries(error: BaseException) -> Iterator[TracebackType]:
    """An exception's traceback, outermost frame first."""
    entry = error.__traceback__
    while entry is not None:
        yield entry
        entry = entry.tb_next


def _is_gml(frame: FrameType) -> bool:
    return "__source_map__" in frame.f_globals


def is_users_python(frame: FrameType) -> bool:
    """Whether a frame runs Python that the user wrote or installed: not GML, gmlike or the standard library."""
    module = str(frame.f_globals.get("__name__", "")).partition(".")[0]
    # A named tuple's generated constructor has a module name of its own.
    is_ours = module in ("gmlike", "PIL") or module in sys.stdlib_module_names or module.startswith("namedtuple_")
    return not is_ours and not _is_gml(frame)


def is_game_code(frame: FrameType) -> bool:
    """Whether a frame runs GML or the user's own Python."""
    return _is_gml(frame) or is_users_python(frame)


def is_called_by_gml(frame: FrameType) -> bool:
    """Whether the innermost of the game's code that led to a frame is GML."""
    return next((_is_gml(caller) for caller in frames_from(frame) if is_game_code(caller)), False)


def locate(frame: FrameType, instruction: int, line: int) -> tuple[str, Place] | None:
    """The game's function and place for a frame at this `f_lasti` and `f_lineno`; None if it is not game code."""
    code = frame.f_code
    if _is_gml(frame):
        _, _, column, _ = next(itertools.islice(code.co_positions(), max(instruction, 0) // 2, None))
        source_map: SourceMap = frame.f_globals["__source_map__"]
        return source_map.locate(frame, column)
    if is_users_python(frame):
        file = Path(code.co_filename)
        shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        excerpt = linecache.getline(code.co_filename, line).rstrip()
        return code.co_qualname, Place(str(shown), line, excerpt=excerpt)
    return None


def definition_of(frame: FrameType) -> tuple[str, Place] | None:
    """Like `locate`, but the place is where the function begins."""
    source_map: SourceMap | None = frame.f_globals.get("__source_map__")
    return source_map.locate(frame, None) if source_map else locate(frame, 0, frame.f_code.co_firstlineno)


def game_calls(error: BaseException) -> list[tuple[str, Place]]:
    """The game's functions and places that an exception came through, innermost first."""
    # A frame whose `catch` re-raised appears twice. The later entry is where the error happened.
    entries: dict[FrameType, TracebackType] = {}
    for entry in reversed(list(traceback_entries(error))):
        entries.setdefault(entry.tb_frame, entry)
    # A deep recursion repeats the same few call sites, so locate each only once.
    sites = [(id(frame.f_code), entry.tb_lasti) for frame, entry in entries.items()]
    distinct = dict(zip(sites, entries.values(), strict=True))
    calls = {site: locate(entry.tb_frame, entry.tb_lasti, entry.tb_lineno) for site, entry in distinct.items()}
    return [call for site in sites if (call := calls[site])]


def built_in_name(code: CodeType, its_globals: Mapping[str, Any]) -> str | None:
    """The built-in that some code of gmlike's runs, if it runs one."""
    name = code.co_name.rstrip("_")
    is_named = name in FUNCTION_NAMES or code.co_qualname.startswith(BUILT_IN)
    return its_globals.get("__built_in__") or (name if is_named else None)


def _built_in_called(entries: list[TracebackType]) -> tuple[str, FrameType] | None:
    """The built-in that the game's innermost code was calling, if it was calling one."""
    found = None
    for entry in reversed(entries):
        frame = entry.tb_frame
        if _is_gml(frame) or is_users_python(frame):
            break
        if name := built_in_name(frame.f_code, frame.f_globals):
            found = name, frame
    return found


def wrong_argument(frame: FrameType) -> ArgumentError | None:
    """The error for the first argument in a failed built-in's frame that should be a number and is not.

    Calls from Python are not checked on the way in, which would slow every one of them.
    """
    code = frame.f_code
    types = annotations_of(frame.f_globals.get(code.co_name))
    for name in code.co_varnames[: code.co_argcount]:
        if types.get(name) in (float, int) and not isinstance(value := frame.f_locals.get(name), (Real, Reference)):
            return ArgumentError(value, "a number")
    return None


def _argument_message(error: ArgumentError, called: tuple[str, FrameType] | None) -> str:
    got = describe(error.value)
    if called is None:
        return f"expected {error.need}, got {got}"
    name, frame = called
    code = frame.f_code
    parameters = [p for p in code.co_varnames[: code.co_argcount] if p not in ("self", "world")]
    values = [frame.f_locals.get(parameter, error) for parameter in parameters]
    holders = [n for n, value in enumerate(values) if value is error.value]
    holders += [n for n, v in enumerate(values) if isinstance(v, list) and any(item is error.value for item in v)]
    argument = f"argument {holders[0] + 1} ({parameters[holders[0]].rstrip('_')})" if holders else "an argument"
    return f"{name}: {argument} must be {error.need}, not {got}"


def _variable_message(error: AttributeError, called: tuple[str, FrameType] | None) -> str | None:
    if match := re.match(r"property '(\w+)' of .* has no setter", str(error)):
        return f"'{match[1]}' is read-only"
    scope, attribute = error.obj, error.name or ""
    if not isinstance(scope, HasVariables):
        return None
    if called is not None:
        return f"{called[0]} must be called by an instance, not by a struct" if isinstance(scope, Struct) else None
    name = gml_name(attribute) or attribute
    known = sorted([*own_variables(scope), *getattr(type(scope), "__built_in__", ())])
    if len(known) > _MANY_NAMES:
        # Comparing with every name is slow, and a game may catch this error in a loop.
        place = bisect.bisect(known, name)
        known = known[max(place - _NEAR_NAMES, 0) : place + _NEAR_NAMES]
    hint = did_you_mean(name, known) + asset_advice(name)
    if scope is scope.world.globals:
        return f"the global variable '{name}' is read before it is set.{hint}"
    return f"the variable '{name}' is read before it is set, in {describe(scope)}.{hint}"


def _operand_message(error: TypeError) -> str | None:
    text = str(error)
    if match := re.match(r"unsupported operand type\(s\) for (\S+?)=?: '(\w+)' and '(\w+)'", text):
        operator, *kinds = match.groups()
    elif match := re.match(r'can only concatenate (\w+) \(not "(\w+)"\)', text):
        operator, kinds = "+", list(match.groups())
    elif match := re.match(r"bad operand type for unary (.): '(\w+)'", text):
        operator, kinds = match[1], [match[2]]
    elif text.startswith("can't multiply sequence"):
        return "'*' cannot be used on a string or an array"
    elif text.endswith("object is not iterable"):
        return "'+' cannot be used on an array"
    else:
        return None
    hint = ". Convert the other side with string()" if operator == "+" and "str" in kinds else ""
    return f"'{operator}' cannot be used on {' and '.join(_TYPE_WORDS.get(k, 'a reference') for k in kinds)}{hint}"


def _translate(error: Exception, called: tuple[str, FrameType] | None) -> GameError:
    is_from_struct = called is not None and isinstance(called[1].f_locals.get("self"), Struct)
    if isinstance(error, RecursionError):
        return too_deep()
    if isinstance(error, MemoryError):
        return FatalError("the game ran out of memory")
    message = None
    if called and is_from_struct and isinstance(error, KeyError) and str(error).startswith("'__"):
        message = f"{called[0]} must be called by an instance, not by a struct"
    elif isinstance(error, AttributeError):
        message = _variable_message(error, called)
    elif isinstance(error, TypeError) and called is None:
        message = _operand_message(error)
    elif isinstance(error, IndexError) and called is None and str(error) == "list index out of range":
        # Only a port indexes a list itself, and Python does not say by what.
        message = "an index is out of range for its array"
    elif isinstance(error, NameError) and called is None and (match := re.search(r"'(\w+)'", str(error))):
        # A `var` that is assigned nowhere is a global to Python.
        message = f"the local variable '{gml_name(match[1]) or match[1]}' is read before it is set"
    if message is not None:
        return GameError(message)
    bug = FatalError(f"gmlike itself failed{f' in {called[0]}' if called else ''}: {type(error).__name__}: {error}")
    bug.__cause__ = error
    return bug


def explain(error: Exception, *, is_ported: bool = False) -> Exception:
    """Convert an exception to a GameError with GML's call stack. One raised by the user's Python is returned as it is.

    With `is_ported`, errors in the user's Python are converted too if GML has the same error, so that `catch` works.
    """
    # An OSError is not the game's fault: it means a closed pipe or a full disk.
    if isinstance(error, (GmlikeError, OSError)) and not isinstance(error, GameError):
        return error
    # Cached, since every `catch` on the way out of an endless recursion calls this.
    if isinstance(known := vars(error).get("fatal_report"), FatalError):
        return known
    entries = list(traceback_entries(error))
    called = _built_in_called(entries)
    if isinstance(error, (TypeError, ValueError)) and called and (wrong := wrong_argument(called[1])):
        wrong.during = vars(error).get("during", "")
        return explain(wrong.with_traceback(error.__traceback__))
    if isinstance(error, GameError):
        report = error
        if not report.stack and isinstance(report, ArgumentError):
            report.message = _argument_message(report, called)
        elif not report.stack and called and type(report) is GameError and not report.message.startswith(called[0]):
            report.message = f"{called[0]}: {report.message}"
    else:
        game_frames = [e.tb_frame for e in entries if _is_gml(e.tb_frame) or is_users_python(e.tb_frame)]
        in_gml = bool(game_frames) and _is_gml(game_frames[-1])
        if not (in_gml or is_ported):
            return error
        report = _translate(error, called)
        if not in_gml and isinstance(report, FatalError):
            return error
        report.during = vars(error).get("during", "")
    # An error that a `catch` has already seen keeps the calls that it came from.
    report.stack = report.stack or game_calls(error)
    if isinstance(report, FatalError):
        vars(error)["fatal_report"] = report
    return report
