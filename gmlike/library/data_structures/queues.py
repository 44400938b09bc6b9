"""ds_queue."""

from __future__ import annotations

from collections import deque

from gmlike.engine.world import World
from gmlike.library.data_structures import dumps
from gmlike.library.data_structures.common import discard
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value


def _queue(world: World, id_: Value) -> deque[Value]:
    return world.structures.queues.get(id_)


@builtin
def ds_queue_create(world: World) -> Handle:
    """A new, empty queue."""
    return world.structures.queues.add(deque())


@builtin
def ds_queue_destroy(world: World, id_: Value) -> None:
    """Destroy a queue."""
    discard(world.structures.queues, id_)


@builtin
def ds_queue_clear(world: World, id_: Value) -> None:
    """Empty a queue."""
    _queue(world, id_).clear()


@builtin(effect="reads")
def ds_queue_empty(world: World, id_: Value) -> bool:
    """Whether a queue is empty."""
    return not _queue(world, id_)


@builtin(effect="reads")
def ds_queue_size(world: World, id_: Value) -> int:
    """How many values a queue holds."""
    return len(_queue(world, id_))


@builtin
def ds_queue_copy(world: World, destination: Value, source: Value) -> None:
    """Replace a queue's contents with those of another."""
    target, items = _queue(world, destination), list(_queue(world, source))
    target.clear()
    target.extend(items)


@builtin
def ds_queue_enqueue(world: World, id_: Value, *values: Value) -> None:
    """Add values at the tail."""
    _queue(world, id_).extend(values)


@builtin
def ds_queue_dequeue(world: World, id_: Value) -> Value:
    """Remove and return the value at the head; undefined if the queue is empty."""
    return items.popleft() if (items := _queue(world, id_)) else None


@builtin(effect="reads")
def ds_queue_head(world: World, id_: Value) -> Value:
    """The oldest value; undefined if the queue is empty."""
    return items[0] if (items := _queue(world, id_)) else None


@builtin(effect="reads")
def ds_queue_tail(world: World, id_: Value) -> Value:
    """The newest value; undefined if the queue is empty."""
    return items[-1] if (items := _queue(world, id_)) else None


@builtin(effect="reads")
def ds_queue_write(world: World, id_: Value) -> str:
    """A queue as a string for `ds_queue_read`."""
    items = _queue(world, id_)
    # The Windows runner also writes the queue's unused capacity, padding to a multiple of 16 slots.
    slots = [*items, *[0.0] * (-len(items) % 16 if world.profile.windows else 0)]
    return dumps.dump(world, dumps.QUEUE, [len(items), 0, len(slots)], slots)


@builtin
def ds_queue_read(world: World, id_: Value, str_: Value, legacy: bool = False) -> bool:
    """Fill a queue from a string made by `ds_queue_write`."""
    items = _queue(world, id_)
    if found := dumps.is_dump(str_):
        reader = dumps.Reader(world, str_, dumps.QUEUE)
        end, start, _slots = reader.size(), reader.size(), reader.size()
        values = reader.values(end)[start:]
        items.clear()
        items.extend(values)
    return found
