"""Limiting the depth of a game's calls, and growing the stack for deep recursion.

A thread's stack may be as small as 1 MB, and overflowing it kills the process. So once a thread holds many frames,
the next call runs on a new thread while this one waits. Only one of them runs at any time.
"""

from __future__ import annotations

import contextvars
import functools
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TYPE_CHECKING, TypeVar, cast

from gmlike.engine.host.limits import MAX_DEPTH, Limits
from gmlike.engine.host.object_graph import not_game_state
from gmlike.errors import FatalError
from gmlike.process import recursion_limit
from gmlike.values import HasVariables, Value
from gmlike.values.structs import playing_world

if TYPE_CHECKING:
    from gmlike.engine.world import World

Routine = TypeVar("Routine", bound=Callable[..., Value])

# Python's recursion limit during play. It bounds what the call stack does not count, such as parsing nested JSON.
PYTHON_FRAMES = 5000
# Fewer than Python's default recursion limit, since a game's method may be called between steps too.
_FRAMES_PER_THREAD = 800
# Counting frames is slow, so it is done only at every eighth level.
_LEVELS_BETWEEN_COUNTS = 8
# An endless loop in the user's own Python never hits a limit, so after Ctrl-C wait no longer than this for it.
_SECONDS_TO_STOP = 10

# The top frame of each thread that is waiting for this one, innermost first, as a linked list.
_waiting: contextvars.ContextVar[tuple[FrameType, Value] | None] = contextvars.ContextVar("waiting", default=None)
# The stack of a recursion that began outside any World.
_lone_stack: contextvars.ContextVar[CallStack | None] = contextvars.ContextVar("lone_stack", default=None)


def too_deep() -> FatalError:
    """The error for calls that nest past the limit."""
    advice = f"if not, raise --depth-limit, up to {MAX_DEPTH}"
    return FatalError(f"calls nest too deeply, which looks like endless recursion ({advice})")


def frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    """A running frame and its callers, across all the threads that a deep recursion has started."""
    waiting = _waiting.get()
    while frame is not None:
        yield frame
        if (frame := frame.f_back) is None and waiting:
            frame, waiting = waiting


@not_game_state
class CallStack:
    """Tracks the depth of one World's calls that might recurse: methods, constructors, events, recursive functions."""

    def __init__(self, world: World | None, limit: int) -> None:
        self._world = world
        self._limit = min(limit, MAX_DEPTH)
        self.depth = 0
        # Up to this depth there is nothing to check.
        self.shallow = min(self._limit, _LEVELS_BETWEEN_COUNTS - 1)

    def run(self, code: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
        """Call a game's function, one level deeper."""
        depth = self.depth
        try:
            self.depth = depth + 1
            if depth >= self.shallow:
                if depth >= self._limit:
                    raise too_deep()
                if depth % _LEVELS_BETWEEN_COUNTS == 0 and _is_thread_full():
                    return self._run_on_new_thread(code, arguments)
            return code(*arguments)
        finally:
            self.depth = depth

    def _run_on_new_thread(self, code: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
        results: list[Value] = []
        errors: list[BaseException] = []
        done = threading.Event()
        waiting, tracer, profiler = (sys._getframe(), _waiting.get()), sys.gettrace(), sys.getprofile()

        def work() -> None:
            try:
                _waiting.set(waiting)
                sys.settrace(tracer)
                sys.setprofile(profiler if callable(profiler) else None)
                results.append(code(*arguments))
            except BaseException as error:
                errors.append(error)
            done.set()

        thread = threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True)
        # On Windows, Ctrl-C does not break into a wait with no timeout.
        timeout = 0.1 if threading.current_thread() is threading.main_thread() else None
        try:
            thread.start()
            while not done.wait(timeout):
                pass
        except RuntimeError:
            raise FatalError("calls nest too deeply for this machine, which can start no more threads") from None
        except BaseException:
            self._stop(done)
            raise
        if errors:
            raise errors.pop()
        return results[0]

    def _stop(self, done: threading.Event) -> None:
        """After Ctrl-C, make the deeper threads run into their limits, so that they stop too."""
        if self._world is None:
            self._limit = 0
            done.wait(_SECONDS_TO_STOP)
            return
        watchdog = self._world.watchdog
        before = watchdog.limits, self._limit
        watchdog.limits, self._limit = Limits(seconds=0), 0
        try:
            done.wait(_SECONDS_TO_STOP)
        finally:
            watchdog.limits, self._limit = before


def recursive(routine: Routine) -> Routine:
    """Mark any function or method that calls itself, so that it may go as deep as `Limits.depth`."""

    @functools.wraps(routine)
    def counted(*arguments: Value, **keywords: Value) -> Value:
        code = functools.partial(routine, **keywords) if keywords else routine
        if (world := playing_world.get()) is not None:
            return world.call_stack.run(code, arguments)
        return _run_between_steps(code, arguments)

    vars(counted)["counted"] = counted
    return cast(Routine, counted)


def uncounted(routine: Callable[..., Value]) -> Callable[..., Value]:
    """A function without its `@recursive`, for a caller that counts the level itself."""
    # Another decorator copies the mark, and must not be taken off.
    return vars(routine)["__wrapped__"] if vars(routine).get("counted") is routine else routine


def _run_between_steps(code: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
    if (stack := _lone_stack.get()) is not None:
        return stack.run(code, arguments)
    world = getattr(arguments[0], "world", None) if arguments and isinstance(arguments[0], HasVariables) else None
    stack = world.call_stack if world else CallStack(None, Limits.depth)
    token = _lone_stack.set(stack)
    try:
        with recursion_limit.at_least(PYTHON_FRAMES):
            return stack.run(code, arguments)
    finally:
        _lone_stack.reset(token)


def _is_thread_full() -> bool:
    try:
        sys._getframe(_FRAMES_PER_THREAD)
    except ValueError:
        return False
    return True
