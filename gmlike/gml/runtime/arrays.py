"""Reading and writing arrays. A write makes the array if there is none, and grows it as needed."""

from __future__ import annotations

from collections.abc import Sequence
from math import trunc
from typing import TypeVar, overload

from gmlike.engine.events.alarms import Alarms
from gmlike.errors import FatalError, GameError
from gmlike.gml.runtime.scopes import InstanceGroup
from gmlike.values import Array, Value, describe, to_int
from gmlike.values.arrays import OwnedArray, rows_of
from gmlike.values.comparisons import NUMBERS
from gmlike.values.sizes import MAX_ARRAY_LENGTH
from gmlike.values.work import COPY, spend

T = TypeVar("T")

# Each fast path assumes that the index is a number within the array. These exceptions mean that it was not.
_BAD_INDEX = (TypeError, IndexError, OverflowError)


class _ArrayGroup(list[Array]):
    """The arrays that `object.name[i] = v` writes to, one for each instance."""


def _position(index: Value) -> int:
    position = to_int(index)
    if position < 0:
        raise GameError(f"an array's index cannot be negative, and this is {position}")
    return position


def _array(value: Value) -> Array:
    if not isinstance(value, list):
        raise GameError(f"only an array can be indexed, and this is {describe(value)}")
    return value


@overload
def item(array: list[T], index: Value) -> T: ...
@overload
def item(array: object, index: Value) -> Value: ...
def item(array: Value, index: Value) -> Value:
    """`array[index]`."""
    kind = array.__class__
    try:
        if (kind is list or kind is Alarms or (kind is OwnedArray and not array.has_rows)) and index >= 0.0:
            return array[trunc(index)]
    except _BAD_INDEX:
        pass
    return _entry(rows_of(_array(array))[0], index)


def _entry(array: Array, index: Value) -> Value:
    if (position := _position(index)) >= len(array):
        raise GameError(f"index {position} is out of range for an array of {len(array)}")
    return array[position]


def item_2d(array: Value, row: Value, index: Value) -> Value:
    """`array[row, index]` before 2.3."""
    try:
        if array.__class__ is OwnedArray and array.has_rows and row >= 0.0 and index >= 0.0:
            entries = array[trunc(row)]
            if isinstance(entries, list):
                return entries[trunc(index)]
    except _BAD_INDEX:
        pass
    rows = rows_of(_array(array))
    # An array of arrays that a built-in made has rows too.
    return _entry(_array(_entry(array if array and isinstance(array[0], list) else rows, row)), index)


def row_if_any(array: Value, row: Value) -> Sequence[Value]:
    """The row that `array[row, j]` reads before 2.3. It is empty if that is not plain, and `item_2d` must decide."""
    try:
        if array.__class__ is OwnedArray and array.has_rows and row >= 0.0:
            return entries if (entries := array[trunc(row)]).__class__ is OwnedArray else ()
    except _BAD_INDEX:
        pass
    return ()


def _grow(array: Array, position: int, gap: Value) -> None:
    if position >= MAX_ARRAY_LENGTH:
        raise FatalError(f"index {position} is past the limit of {MAX_ARRAY_LENGTH:,} entries in an array")
    spend(position - len(array), COPY)
    array.extend([gap] * (position + 1 - len(array)))


def set_item(array: Value, index: Value, value: Value, gap: Value = 0.0) -> None:
    """`array[index] = value`. A write past the end fills the entries in between with `gap`."""
    if array.__class__ is list or (array.__class__ is OwnedArray and not array.has_rows):
        # Writing just past the end is too common to leave to an exception.
        if index.__class__ in NUMBERS and 0.0 <= index <= len(array):
            if index < len(array):
                array[trunc(index)] = value
                return
            if index < MAX_ARRAY_LENGTH:
                array.append(value)
                return
    else:
        if isinstance(array, _ArrayGroup):
            for each in array:
                set_item(each, index, value, gap)
            return
        if isinstance(array, Alarms):
            array[index] = value
            return
        if isinstance(_array(array), OwnedArray) and array.has_rows:
            array = row_in(array, 0)
    if (position := _position(index)) >= len(array):
        _grow(array, position, gap)
    array[position] = value


def as_array(value: Value, owner: object = None) -> Array:
    """A variable's value as a writable array. With an `owner`, an array that has a different owner is copied."""
    if owner is None:
        return value if isinstance(value, list) else []
    if isinstance(value, Alarms) or (isinstance(value, OwnedArray) and value.owner == owner):
        return value
    return OwnedArray(value if isinstance(value, list) else (), owner)


def array_in(scope: Value, attribute: str, *, copies: bool = False) -> Array:
    """The array to write to in a scope's variable."""
    if scope.__class__ is InstanceGroup:
        return _ArrayGroup(array_in(each, attribute, copies=copies) for each in scope.__scopes__)
    value: Value = getattr(scope, attribute, None)
    if isinstance(value, list) and (not copies or (type(value) is OwnedArray and value.owner == (scope, attribute))):
        return value
    if (array := as_array(value, (scope, attribute) if copies else None)) is not value:
        setattr(scope, attribute, array)
    return array


def owned_array(scope: Value, attribute: str) -> Array:
    """`array_in` with copy on write, for one instance or struct."""
    array = getattr(scope, attribute, None)
    if type(array) is OwnedArray and array.owner == (scope, attribute):
        return array
    return array_in(scope, attribute, copies=True)


def owned_row(scope: Value, attribute: str, index: Value) -> Array:
    """`row_in_2d` of `owned_array`."""
    array, owner = getattr(scope, attribute, None), (scope, attribute)
    try:
        if array.__class__ is OwnedArray and array.has_rows and index >= 0.0 and array.owner == owner:
            row: Array = array[trunc(index)]
            if row.__class__ is OwnedArray and row.owner == owner:
                return row
    except _BAD_INDEX:
        pass
    return row_in_2d(array_in(scope, attribute, copies=True), index)


def row_in(array: Value, index: Value, gap: Value = 0.0) -> Array:
    """The writable inner array at `array[index]`. It has the same owner as the outer array."""
    if isinstance(array, _ArrayGroup):
        return _ArrayGroup(row_in(each, index, gap) for each in array)
    if (position := _position(index)) >= len(_array(array)):
        _grow(array, position, gap)
    row = array[position] = as_array(array[position], getattr(array, "owner", None))
    return row


def row_in_2d(array: Value, index: Value) -> Array:
    """The row that `array[index, j] = v` writes to before 2.3."""
    try:
        if array.__class__ is OwnedArray and array.has_rows and index >= 0.0:
            row = array[trunc(index)]
            if isinstance(row, OwnedArray) and row.owner == array.owner:
                return row
    except _BAD_INDEX:
        pass
    if isinstance(array, _ArrayGroup):
        return _ArrayGroup(row_in_2d(each, index) for each in array)
    if isinstance(array, OwnedArray) and not array.has_rows:
        if not (array and isinstance(array[0], list)):
            array[:] = [OwnedArray(array, array.owner)]
        array.has_rows = True
    first_new = len(_array(array))
    row = row_in(array, index)
    array[first_new:-1] = [[] for _ in range(first_new, len(array) - 1)]
    return row


def set_entry(scope: Value, attribute: str, *indices_and_value: Value) -> None:
    """`name[i] = value` or `name[i, j] = value` on a scope's variable, by the rules of the scope's game."""
    *rows, index, value = indices_and_value
    profile = scope.world.profile
    gap = 0.0 if profile.windows else None
    array = array_in(scope, attribute, copies=profile.copy_on_write)
    for row in rows:
        array = row_in(array, row, gap) if profile.dialect == "2.3" else row_in_2d(array, row)
    set_item(array, index, value, gap)


def owned(value: Value, owner: object) -> Value:
    """A new array, owned for copy-on-write by the variable that it is assigned to."""
    return OwnedArray(value, owner)


def argument_at(arguments: Sequence[Value], index: Value) -> Value:
    """`argument[index]`, which is undefined past the last."""
    position = _position(index)
    return arguments[position] if position < len(arguments) else None
