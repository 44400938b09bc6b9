"""Taking `self` from the script functions that have no use for it."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from gmlike.gml.lowering import Module, python
from gmlike.gml.recursion import reachable
from gmlike.gml.resolved import Signature
from gmlike.library.arguments import entry_of
from gmlike.porting.code.files import Origin

# The World that a module of loose scripts makes for itself.
SETTINGS = Origin(("script",), "SETTINGS")


def _needs_only_settings(call: ast.Call, module: Module) -> bool:
    entry = entry_of(module.callee_of(call))
    return entry is not None and entry.traits.get("needs_only_settings", False)


def drop_unused_self(
    definitions: Mapping[Signature, ast.FunctionDef], free: set[Signature], module: Module, *, is_loose: bool
) -> set[Signature]:
    """Take `self` from those of the `free` functions that only pass it on to each other. Returns them."""
    by_name = {module.function(signature).id: signature for signature in free}
    calls: dict[Signature, list[tuple[ast.Call, Signature]]] = {}
    callers: dict[Signature, list[Signature]] = {signature: [] for signature in free}
    needing = []
    # Loose scripts have no game, so a World of their own will do for a built-in such as `sqrt`.
    has_own_world = is_loose and module.profile.dialect == "2.3" and not module.sets_tolerance
    for_settings: dict[Signature, list[ast.Call]] = {}
    for signature, definition in definitions.items():
        nodes = list(ast.walk(definition))
        calls[signature] = [
            (node, by_name[node.func.id])
            for node in nodes
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in by_name
        ]
        for call, callee in calls[signature]:
            if isinstance(scope := call.args[0], ast.Name) and scope.id == "self":
                callers[callee].append(signature)
        passed: set[ast.AST] = {each for call, _ in calls[signature] for each in (call.func, call.args[0])}
        for_settings[signature] = [
            n for n in nodes if isinstance(n, ast.Call) and has_own_world and _needs_only_settings(n, module)
        ]
        passed |= {inner for call in for_settings[signature] for inner in ast.walk(call.args[0])}
        names = {node.id for node in nodes if isinstance(node, ast.Name) and node not in passed}
        # A function that is used as a value is called with a scope.
        needing += [by_name[name] for name in names if name in by_name] + ([signature] if "self" in names else [])
    dropped = free - reachable(needing, callers)
    for signature, definition in definitions.items():
        for call in {call for call, callee in calls[signature] if callee in dropped}:
            del call.args[0]
        if signature in dropped:
            del definition.args.args[0]
            for call in for_settings[signature]:
                call.args[0] = python.name(module.name_for(SETTINGS, SETTINGS.name))
    return dropped
