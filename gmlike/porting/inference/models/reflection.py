"""The models of the built-ins for finding variables and assets by name."""

from __future__ import annotations

from gmlike.gml import kinds
from gmlike.porting.inference.calls import Argument
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    ANY_SCRIPT,
    ANY_TEXT,
    UNKNOWN,
    UNTRACKED,
    Name,
    ObjectOf,
    Type,
    of_kind,
)
from gmlike.porting.inference.library import Call, Library, Models, by_default

model = Models()


@model(r"(variable_(struct|instance|global)|struct)_(get|set|exists)")
def _by_name(library: Library, call: Call) -> Type | None:
    access = library.access
    is_global = "global" in call.entry.name
    owners, untracked = ([library.heap.globals], 0) if is_global else library.owners(call.first, call)
    key = call.type("name")
    names = [name.text for name in key.each(Name)]
    names += [""] if key.kind & kinds.ANY & ~kinds.STRING else []
    is_computed = bool(key.kind & (ANY_TEXT | UNTRACKED | kinds.OTHER))
    for name in names:
        library.facts.named[name].add(call.context.signature)
    if call.entry.name.endswith("_exists"):
        if is_computed:
            access.read_computed(owners, untracked, call.node)
        return None
    if call.entry.name.endswith("_get"):
        values = [access.read(owners, untracked, name, call.node) for name in names]
        values += [access.read_computed(owners, untracked, call.node)] if is_computed else []
        return library.solver.join_all([*values, Type(kinds.UNDEFINED)])
    for name in names:
        access.write(owners, untracked, name, *call.named("val")[0])
    if is_computed:
        access.write_computed(owners, untracked, *call.named("val")[0])
    return None


@model(r"(variable_(struct|instance)|struct)_(get_names|names_count|remove)")
def _list_names(library: Library, call: Call) -> Type | None:
    owners, untracked = library.owners(call.first, call)
    library.access.read_computed(owners, untracked, call.node)
    return (
        library.new_array(call.node, Argument(of_kind(kinds.STRING))) if call.entry.name.endswith("get_names") else None
    )


@model(r"struct_(foreach|\w+_from_hash)|static_[gs]et")
def _reflect(library: Library, call: Call) -> Type | None:
    for value, node in call.arguments:
        if value.atoms or node is call.arguments[0].node:
            owners, untracked = library.owners(value, call)
            library.access.read_computed(owners, untracked, call.node)
            library.access.write_computed([], untracked, Type(UNKNOWN), None)
            for owner in owners:
                library.heap.expose(owner)
    return by_default(library, call)


@model("asset_get_index")
def _find_asset(library: Library, call: Call) -> Type:
    return Type(UNKNOWN | ANY_SCRIPT, (ObjectOf(ANY_OBJECT),))


@model("asset_get_ids|tag_get_asset_ids|handle_parse|layer_instance_get_instance|camera_get_view_target")
def _find_anything(library: Library, call: Call) -> Type | None:
    may_find_script = call.entry.name.startswith(("asset_", "tag_", "handle_"))
    library.heap.escape(Type(ANY_SCRIPT if may_find_script else 0, (ANY_OBJECT,)))
    return by_default(library, call)
