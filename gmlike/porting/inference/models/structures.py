"""The models of the built-ins for arrays and `ds_*` structures."""

from __future__ import annotations

from typing import get_origin

from gmlike.gml import kinds
from gmlike.porting.inference.calls import Argument
from gmlike.porting.inference.facts import constant_index
from gmlike.porting.inference.lattice import Code, Type
from gmlike.porting.inference.library import Call, Library, Models

_STRUCTURE_READS = (
    "find_value", "get", "pop", "top", "dequeue", "head", "tail", "find_min", "find_max", "delete_min", "delete_max",
)  # fmt: skip

model = Models()


@model("array_create")
def _create_array(library: Library, call: Call) -> Type:
    size = call.arguments[0].node if call.arguments else None
    element = (call.named("value") or [Argument(Type(kinds.WHOLE))])[0]
    return library.new_array(call.node, element, (size and constant_index(size)) or 0)


@model("array_(get|first|last|pop|shift|set|push|insert|delete|resize|copy)")
def _use_array(library: Library, call: Call) -> Type | None:
    access, facts, action = library.access, library.facts, call.entry.name.removeprefix("array_")
    if array := call.first.collection():
        facts.flat.add(array)
        if action not in ("get", "first", "last"):
            facts.resized.add(array)
        if action in ("pop", "shift", "delete", "resize"):
            facts.shrunk.add(array)
    for value in call.named("value", "values"):
        access.add_element(call.first, *value)
    if action == "copy":
        access.add_element(call.first, access.element(call.type("src"), call.node), call.node)
    if action in ("set", "insert", "resize", "copy"):
        access.add_element(call.first, Type(kinds.WHOLE | (0 if access.profile.windows else kinds.UNDEFINED)), None)
    if action not in ("get", "first", "last", "pop", "shift"):
        return None
    return library.solver.join(
        access.element(call.first, call.node), Type() if action == "get" else Type(kinds.UNDEFINED)
    )


@model("array_(foreach|find_index|any|all|filter|copy_while|map|sort|reverse|shuffle|unique|concat|union)")
def _walk_array(library: Library, call: Call) -> Type | None:
    access, action = library.access, call.entry.name.removeprefix("array_")
    sources = [call.first] + [each.type for each in call.named("arrays")]
    held = library.solver.join_all(access.element(source, call.node) for source in sources)
    cells = [array.element for source in sources if (array := source.collection())]
    for function, _ in call.named("function", "sorttype_or_function"):
        passed = [Argument(held), Argument(held if action == "sort" else Type(kinds.WHOLE))]
        result = library.calls.call(function, library.solver.read(call.context.self), passed, call.node, call.context)
        frames = [library.heap.frames[code.signature] for code in function.each(Code)]
        library.facts.carry(cells, (cell for frame in frames for cell in (*frame.passed[:2], frame.arguments)))
        if action == "map":
            held, cells = result, [frame.result for frame in frames]
    if get_origin(call.entry.returns) is not list:
        return None
    library.facts.carry(cells, [access.made_at(call.node).element])
    return library.new_array(call.node, Argument(held))


@model(
    "ds_(list|map|grid|stack|queue|priority)_(create|destroy|clear|empty|size|width|height|exists|resize|shuffle|sort"
    "|delete|find_index|set|set_region|set_disk|insert|replace|push|enqueue|(?<!grid_)add|find_value|get|pop|top"
    "|dequeue|head|tail|(find|delete)_(min|max))"
)
def _use_structure(library: Library, call: Call) -> Type | None:
    access, (_, sort, action) = library.access, call.entry.name.split("_", 2)
    if action in ("create", "destroy"):
        library.facts.activities[call.node].structures.add(sort)
    if action == "create":
        structure = access.made_at(call.node, sort)
        library.solver.add(structure.element, Type(kinds.WHOLE if sort == "grid" else kinds.NOTHING))
        return Type(kinds.ASSET, (structure,))
    for key, _ in call.named("key"):
        library.heap.escape(key)
    for value in call.named("val", "value", "values") if action != "find_index" else ():
        access.add_element(call.first, *value, sort)
    if (sort, action) == ("list", "set"):
        access.add_element(call.first, Type(kinds.WHOLE), None, sort)
    if action not in _STRUCTURE_READS:
        return None
    # What a read gives when there is nothing there.
    missing = kinds.UNDEFINED | (kinds.WHOLE if access.profile.dialect == "1.x" or sort == "priority" else 0)
    return library.solver.join(access.element(call.first, call.node, sort), Type(missing))
