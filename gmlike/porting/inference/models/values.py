"""The models of the built-ins for testing, choosing and copying values of any type."""

from __future__ import annotations

from gmlike.porting.inference.lattice import UNKNOWN, Type
from gmlike.porting.inference.library import Call, Library, Models

model = Models()


@model(r"typeof|is_\w+|script_exists|instance_(exists|number)")
@model(r"array_(length(_[12]d)?|height_2d|equals|get_index|contains(_ext)?|(reverse|shuffle)_ext)")
def _only_looks(library: Library, call: Call) -> None:
    pass


@model("choose")
def _choose(library: Library, call: Call) -> Type:
    return library.solver.join_all(each.type for each in call.arguments) if call.arguments else Type(UNKNOWN)


@model("variable_clone")
def _clone(library: Library, call: Call) -> Type:
    return call.first
