"""ds_stack."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import discard
from gmlike.library.registry import builtin
from gmlike.values import Array, Handle, Value


def _stack(world: World, id_: Value) -> Array:
    return world.structures.stacks.get(id_)


@builtin
def ds_stack_create(world: World) -> Handle:
    """A new, empty stack."""
    return world.structures.stacks.add([])


@builtin
def ds_stack_destroy(world: World, id_: Value) -> None:
    """Destroy a stack."""
    discard(world.structures.stacks, id_)


@builtin
def ds_stack_clear(world: World, id_: Value) -> None:
    """Empty a stack."""
    _stack(world, id_).clear()


@builtin(effect="reads")
def ds_stack_empty(world: World, id_: Value) -> bool:
    """Whether a stack is empty."""
    return not _stack(world, id_)


@builtin(effect="reads")
def ds_stack_size(world: World, id_: Value) -> int:
    """How many values a stack holds."""
    return len(_stack(world, id_))


@builtin
def ds_stack_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a stack's contents with those of another."""
    target, items = _stack(world, destination), _stack(world, source)
    target[:] = items


@builtin
def ds_stack_push(world: World, id_: Value, *values: Value) -> None:
    """Push values onto a stack."""
    _stack(world, id_).extend(values)


@builtin
def ds_stack_pop(world: World, id_: Value) -> Value:
    """Remove and return the top value; undefined if the stack is empty."""
    return items.pop() if (items := _stack(world, id_)) else None


@builtin(effect="reads")
def ds_stack_top(world: World, id_: Value) -> Value:
    """The top value; undefined if the stack is empty."""
    return items[-1] if (items := _stack(world, id_)) else None


@builtin(effect="reads")
def ds_stack_write(world: World, id_: Value) -> str:
    """A stack as a string for `ds_stack_read`."""
    items = _stack(world, id_)
    return dumps.dump(world, dumps.STACK, [len(items)], items)


@builtin
def ds_stack_read(world: World, id_: Value, str_: Value, legacy: bool = False) -> bool:
    """Fill a stack from a string made by `ds_stack_write`."""
    items = _stack(world, id_)
    if found := dumps.is_dump(str_):
        reader = dumps.Reader(world, str_, dumps.STACK)
        items[:] = reader.values(reader.size())
    return found
