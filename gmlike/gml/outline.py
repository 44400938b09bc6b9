"""A game's outline: all that starting it needs from the analysis of its GML, as plain data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from gmlike.engine.instance import Instance
from gmlike.gml.linking import Header
from gmlike.gml.lowering.writer import identifier
from gmlike.gml.recursion import recursive_functions
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols


@dataclass(frozen=True)
class Outline:
    """Functions are given by the names in their headers, and units by their positions."""

    headers: list[Header]
    # For each unit, the function that runs its whole text.
    roots: list[str]
    # The units that run at the start.
    scripts: list[int]
    # By GML name, in the order that numbers them. None for one that is written in Python.
    script_functions: dict[str, str | None]
    # The functions that are declared by name in an event, which every instance of that object has.
    event_functions: list[Header]


def function_names(symbols: Symbols) -> dict[Signature, str]:
    """A unique name for each function. An edit changes none outside its unit, or their cached code would be lost."""
    names, uses = {}, Counter[str]()
    for signature in symbols.signatures.values():
        name = identifier(signature.name if signature.is_root else f"{signature.name} in {signature.unit.name}")
        uses[name] += 1
        names[signature] = f"{name} {uses[name]}"
    return names


def outline_of(symbols: Symbols, names: Mapping[Signature, str]) -> Outline:
    """The outline of a game that has no errors."""
    positions, recursive = {unit: n for n, unit in enumerate(symbols.units)}, recursive_functions(names)
    headers = {
        each: Header(name, each.name, positions[each.unit], each.node.at, each.node.is_constructor, each in recursive)
        for each, name in names.items()
    }
    return Outline(
        headers=list(headers.values()),
        roots=[names[symbols.signatures[unit.root]] for unit in symbols.units],
        scripts=[position for unit, position in positions.items() if unit.role == "script"],
        script_functions={
            name: names[each] if isinstance(each, Signature) else None for name, each in symbols.functions.items()
        },
        event_functions=[
            headers[each]
            for name, declarations in symbols.methods.items()
            for each in declarations
            if each.unit.owner and each.is_top_level and name not in Instance.__built_in__
        ],
    )
