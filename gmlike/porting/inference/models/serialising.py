"""The models of the built-ins for writing values as text, numbers or JSON, and reading them back."""

from __future__ import annotations

from gmlike.gml import kinds
from gmlike.porting.inference.lattice import ANY_TEXT, Collection, Owner, Type
from gmlike.porting.inference.library import Call, Library, Models, by_default

model = Models()


@model(r"real|int64|string|json_encode|ds_[a-z]+_write|(ini|file_text)_write_(real|string)")
def _serialise(library: Library, call: Call) -> Type | None:
    for value, _ in call.arguments:
        library.facts.serialised[value] = None
        if not call.entry.name.startswith(("json_", "ds_", "string")):
            library.heap.escape_structures(value)
    return by_default(library, call)


def _parsed(library: Library) -> Type:
    """The type of parsed JSON. It gains the references that the game itself writes as JSON."""
    solver, parsed = library.solver, library.heap.parsed
    if not parsed.type.kind:
        struct, array = Owner("literal", is_reflected=True), Collection("array")
        scalars = kinds.FLOAT | kinds.INT64 | kinds.BOOL | kinds.STRING | kinds.UNDEFINED | kinds.OTHER
        solver.add(parsed, Type(scalars | ANY_TEXT | kinds.STRUCT | kinds.ARRAY, (struct, array)))
        library.facts.lengths[array] = 0
        for cell in (struct.computed, array.element):
            solver.connect(parsed, cell)
    return solver.read(parsed)


@model("json_parse")
def _parse(library: Library, call: Call) -> Type | None:
    return by_default(library, call) if call.named("filter_func") else _parsed(library)


@model("json_stringify")
def _stringify(library: Library, call: Call) -> Type | None:
    library.facts.shown.update(dict.fromkeys(call.first.atoms))
    library.facts.stringified[call.first] = library.facts.serialised[call.first] = None
    return by_default(library, call) if call.named("filter_func") else None
