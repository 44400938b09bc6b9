"""How GML prints its values."""

from __future__ import annotations

import math
from collections.abc import Generator

from gmlike.values.callables import function_name, is_method, is_python_callable, is_script
from gmlike.values.kinds import Int32, Int64, Pointer, Reference, Value, identity
from gmlike.values.python_structs import is_plain_object, unviewed, viewed
from gmlike.values.sizes import ContainerCount, joined
from gmlike.values.structs import HasVariables, Method, own_to_string, own_variables, playing_world
from gmlike.values.work import PROCESS, spend


def fixed_point(number: float, decimals: int) -> str:
    """Format a finite number. Exact halves round away from zero, where Python would round to even."""
    top, bottom = abs(float(number)).as_integer_ratio()
    digits = str((2 * top * 10**decimals + bottom) // (2 * bottom)).rjust(decimals + 1, "0")
    text = f"{digits[:-decimals]}.{digits[-decimals:]}" if decimals else digits
    return "-" + text if number < 0 else text


def _number_text(number: float, windows: bool) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "inf" if number > 0 else "-inf"
    if number == int(number) and (windows or -(2**31) <= number < 2**31):
        return str(int(number))
    return repr(float(number)) if abs(number) >= 1e21 else fixed_point(number, 2)


def to_text(value: Value, windows: bool = False) -> str:
    """GML's `string(value)`. Only the Windows runner prints whole numbers past 32 bits without decimals."""
    if isinstance(value, str):
        return value
    return _flat_text(value, windows) or _nested_text(value, windows)


def is_typed(reference: Value, world: Value) -> bool:
    """Whether a World's GameMaker has a type for a reference. In older versions it is a plain number."""
    if world is None:
        return True
    return bool(
        world.rules.instance_ids_are_typed if isinstance(reference, HasVariables) else world.rules.handles_are_typed
    )


def _flat_text(value: Value, windows: bool) -> str | None:
    """The text of anything but an array or a struct, as it is printed inside one."""
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, Int64):
        return str(int(value))
    if isinstance(value, (float, int)):
        return _number_text(value, windows)
    if value is None:
        return "undefined"
    if isinstance(value, Pointer):
        return f"{value.address % 2**64:016X}" if value.address else "null"
    if isinstance(value, Reference):
        kind, number, name = identity(value)
        if number is not None and not is_typed(value, playing_world.get()):
            return str(number)
        by_name = name and kind != "instance" and (windows or number is None)
        return f"ref {kind} {name if by_name else number}"
    if is_method(value):
        return f"function gml_Script_{function_name(value)}"
    if is_python_callable(value):
        world = playing_world.get()
        return _flat_text(world.functions.get(value), windows) if world else f"ref script {function_name(value)}"
    return None if isinstance(value, (list, HasVariables)) or is_plain_object(value) else "unknown"


def _nested_text(value: Value, windows: bool) -> str:
    """Uses an explicit stack, since a linked list of structs can be deeper than Python's recursion limit."""
    count = ContainerCount()
    enclosing: set[int] = set()
    stack = [_writer(value, windows, enclosing, count)]
    text: Value = None
    while stack:
        try:
            member = stack[-1].send(text)
        except StopIteration as done:
            stack.pop()
            text = done.value
        else:
            if (text := _flat_text(member, windows)) is None:
                stack.append(_writer(member, windows, enclosing, count))
    return str(text)


def _writer(holder: Value, windows: bool, enclosing: set[int], count: ContainerCount) -> Generator[Value, str, str]:
    """Yields each member of an array or a struct, is sent its text, and returns the text of the whole."""
    count.add()
    if isinstance(custom := own_to_string(holder), Method):
        return to_text(holder.world.call_stack.run(custom.__callee__.code, (custom.__owner__ or holder,)), windows)
    if custom is not None and is_method(custom):
        world = playing_world.get()
        return to_text(world.call_stack.run(custom, ()) if world else custom(), windows)
    is_array, holder = isinstance(holder, list), unviewed(holder)
    if id(holder) in enclosing:
        return f'"Warning: Recursive {"array" if is_array else "struct"} found"'
    enclosing.add(id(holder))
    pieces = []
    if is_array:
        spend(len(holder), 3 * PROCESS)
        for item in holder:
            pieces.append((yield item))
    else:
        for name, member in own_variables(viewed(holder)).items():
            text = yield member
            pieces.append(f"{name} : {text}")
        spend(len(pieces), 3 * PROCESS)
    enclosing.remove(id(holder))
    return f"[ {joined(pieces, ',')} ]" if is_array else f"{{ {joined(pieces, ', ')} }}"


def type_name(value: Value) -> str:
    """GML's `typeof(value)`."""
    if value is None:
        return "undefined"
    for kind, name in _TYPES:
        if isinstance(value, kind):
            return name
    if is_python_callable(value):
        return "ref" if is_script(value) else "method"
    return "struct" if is_plain_object(value) else "unknown"


# A subclass comes before its base.
_TYPES: tuple[tuple[type | tuple[type, ...], str], ...] = (
    (bool, "bool"),
    (Int64, "int64"),
    (Int32, "int32"),
    ((float, int), "number"),
    (str, "string"),
    (list, "array"),
    (Method, "method"),
    (Reference, "ref"),
    (HasVariables, "struct"),
    (Pointer, "ptr"),
)


def describe(value: Value) -> str:
    """A value in a few words, for an error message. It runs none of the game's code."""
    if isinstance(value, str):
        return f'the string "{value if len(value) <= 40 else value[:37] + "..."}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (float, int)):
        return "noone" if value == -4 else f"the number {value:.12g}"
    if isinstance(value, Reference):
        kind, number, name = identity(value)
        return f"instance {number} of {name}" if isinstance(value, HasVariables) else f"the {kind} {name or number}"
    if is_script(value):
        return f"the script {function_name(value)}"
    kind = type_name(value)
    return {"array": "an array", "undefined": kind, "unknown": "a Python object"}.get(kind, f"a {kind}")
