"""Saving buffers to files and loading them, synchronously or with an Async event."""

from __future__ import annotations

from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.buffers.memory import GROW, get_buffer, new_buffer
from gmlike.library.files.system import filename_drive
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value


class AsyncGroup:
    """The open async group, if any: saves and loads that are reported by one Save/Load event."""

    def __init__(self, world: World) -> None:
        self.name: str | None = None
        self.succeeded = True


def _async_path(world: World, filename: str) -> str:
    if not world.profile.windows or filename_drive(filename) or filename.startswith(("/", "\\")):
        return filename
    return f"{world.part(AsyncGroup).name or 'default'}/{filename}"


def _finish(world: World, succeeded: bool) -> int:
    group = world.part(AsyncGroup)
    if group.name is None:
        return world.part(AsyncQueue).answer("async_save_load", status=succeeded)
    group.succeeded &= succeeded
    return -1


def _load(world: World, buffer: Value, filename: str, start: int, size: int, offset: int) -> bool:
    target, content = get_buffer(world, buffer), world.part(Files).read(filename)
    if content is not None:
        target.put(offset, content[max(start, 0) :][: size if size >= 0 else None])
    return content is not None


@builtin
def buffer_save(world: World, buffer: Value, filename: str) -> None:
    """Save a buffer to a file. On Windows only the used part of a `buffer_grow` buffer is saved."""
    source = get_buffer(world, buffer)
    buffer_save_ext(world, buffer, filename, 0, source.used if world.profile.windows and source.kind == GROW else -1)


@builtin
def buffer_save_ext(world: World, buffer: Value, filename: str, offset: int, size: int) -> None:
    """Save part of a buffer to a file."""
    world.part(Files).write(filename, get_buffer(world, buffer).get(offset, size))


@builtin
def buffer_load(world: World, filename: str) -> Handle | float:
    """Load a file into a new buffer; -1 if there is no such file."""
    content = world.part(Files).read(filename)
    return -1.0 if content is None else new_buffer(world, content)


@builtin
def buffer_load_ext(world: World, buffer: Value, filename: str, offset: int) -> None:
    """Load a file into an existing buffer, at an offset."""
    _load(world, buffer, filename, 0, -1, offset)


@builtin
def buffer_load_partial(
    world: World, buffer: Value, filename: str, offset: int, src_len: int, dest_offset: int
) -> None:
    """Load part of a file into a buffer."""
    _load(world, buffer, filename, offset, src_len, dest_offset)


@builtin
def buffer_save_async(world: World, buffer: Value, filename: str, offset: int, size: int) -> int:
    """Save part of a buffer, on Windows in the folder "default". Returns the ID for the Async Save/Load event."""
    content = get_buffer(world, buffer).get(offset, size)
    return _finish(world, world.part(Files).write(_async_path(world, filename), content))


@builtin
def buffer_load_async(world: World, buffer: Value, filename: str, offset: int, size: int) -> int:
    """Load a file into a buffer, on Windows trying the folder "default" first. Returns the Save/Load event's ID."""
    return _finish(
        world, any(_load(world, buffer, path, 0, size, offset) for path in (_async_path(world, filename), filename))
    )


@builtin
def buffer_async_group_begin(world: World, groupname: str) -> None:
    """Begin a group of async saves and loads that share one event. On Windows the group's name is their folder."""
    group = world.part(AsyncGroup)
    if group.name is not None:
        raise GameError("a group is already open: call buffer_async_group_end first")
    group.name, group.succeeded = groupname, True


@builtin(effect="reads")
def buffer_async_group_option(option: Value, value: Value) -> None:
    """Set an option for consoles. As in GameMaker, it does nothing on other targets."""


@builtin
def buffer_async_group_end(world: World) -> int:
    """End a group of async saves and loads. Returns the ID for its Async Save/Load event."""
    group = world.part(AsyncGroup)
    if group.name is None:
        raise GameError("no group is open: call buffer_async_group_begin first")
    group.name = None
    return _finish(world, group.succeeded)
