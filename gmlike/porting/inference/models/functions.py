"""The models of the built-ins for calling and binding functions."""

from __future__ import annotations

from gmlike.gml import kinds
from gmlike.library.registry import Builtin
from gmlike.porting.inference.lattice import ANY_SCRIPT, UNKNOWN, UNTRACKED, Code, Type
from gmlike.porting.inference.library import Call, Library, Models

model = Models()


@model("script_execute|action_execute_script")
def _execute(library: Library, call: Call) -> Type:
    scope, windows = library.solver.read(call.context.self), library.access.profile.windows
    result = library.calls.call(call.first, scope, call.arguments[1:], call.node, call.context, rebinds=windows)
    return Type(result.kind | (kinds.WHOLE if call.first.kind & kinds.NUMERIC else 0), result.atoms)


@model("method")
def _bind(library: Library, call: Call) -> Type:
    target, function = call.first, call.type("func")
    scope = library.access.scopes(target, call.node, call.context)
    if function.kind & ANY_SCRIPT:
        library.heap.escape_scripts()
    if function.kind & UNKNOWN:
        library.solver.add(library.heap.rebound, scope)
    made = []
    for code in function.each(Code):
        library.solver.add(library.heap.frames[code.signature].self, scope)
        made.append(Code(code.signature, is_bound=True))
        made += [Code(code.signature)] if target.kind & (kinds.UNDEFINED | UNTRACKED) else []
    library.heap.escape(Type(0, built_ins := tuple(function.each(Builtin))))
    untracked = function.kind & UNTRACKED | (UNKNOWN if built_ins else 0)
    return Type(kinds.METHOD | untracked, tuple(dict.fromkeys(made)))
