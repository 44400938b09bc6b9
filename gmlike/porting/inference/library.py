"""The types that go through built-ins.

Most are known from their annotations alone. One that holds or calls the game's values needs one of the `models`.
Without one its arguments escape and its result is unknown, which is safe.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from gmlike.assets import Asset, EventType
from gmlike.engine.instance import Instance
from gmlike.gml import kinds
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, required_type
from gmlike.porting.inference.calls import Argument, Calls
from gmlike.porting.inference.facts import CREATING, Context, Events
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    UNKNOWN,
    UNSEEN,
    UNTRACKED,
    Code,
    Collection,
    ObjectOf,
    Owner,
    Type,
    of_kind,
)
from gmlike.values import Handle, Int64

_SIMPLE: dict[object, int] = {
    float: kinds.FLOAT, int: kinds.SMALL_INT, bool: kinds.BOOL, str: kinds.STRING, Int64: kinds.INT64,
    None: kinds.UNDEFINED, NoneType: kinds.UNDEFINED,
}  # fmt: skip
_DESTROYING = (EventType.DESTROY, EventType.CLEANUP)
_CALLBACK = re.compile(r"func|callback|method|^scr")
_UNDEFINED = Type(kinds.UNDEFINED)


class Call(NamedTuple):
    """One call of a built-in."""

    entry: Builtin
    arguments: list[Argument]
    node: Node
    context: Context

    def named(self, *names: str) -> list[Argument]:
        """The arguments for the parameters of these names."""
        parameters = self.entry.parameters
        numbered = enumerate(self.arguments if parameters else ())
        return [each for n, each in numbered if parameters[min(n, len(parameters) - 1)].name in names]

    def type(self, *names: str) -> Type:
        """The type of the first such argument; undefined if it is left out."""
        return next((each.type for each in self.named(*names)), _UNDEFINED)

    @property
    def first(self) -> Type:
        """The type of its first argument."""
        return self.arguments[0].type if self.arguments else _UNDEFINED


# A model returns the type of the result, or None to go by the annotation.
Model = Callable[["Library", Call], "Type | None"]


class Models:
    """The models of one family of built-ins, and the decorator that adds one. No name matches two patterns."""

    def __init__(self) -> None:
        self.patterns: list[tuple[re.Pattern[str], Model]] = []

    def __call__(self, pattern: str) -> Callable[[Model], Model]:
        def register(model: Model) -> Model:
            self.patterns.append((re.compile(pattern), model))
            return model

        return register


class Library:
    """Applies the models."""

    def __init__(self, calls: Calls, models: Sequence[Models]) -> None:
        self.calls, self.access = calls, calls.access
        self.heap, self.facts, self.solver = calls.heap, calls.facts, calls.solver
        self._patterns = [pair for family in models for pair in family.patterns]
        self._models: dict[str, Model] = {}
        self._has_tile_maps = any(name.startswith("layer_tilemap_") for name in self.heap.symbols.called)

    def call(self, call: Call) -> Type:
        """The type of a call's result."""
        name = call.entry.name
        if name not in self._models:
            self._models[name] = next((model for names, model in self._patterns if names.fullmatch(name)), by_default)
        result = self._models[name](self, call)
        return self.declared_result(call) if result is None else result

    def declared_result(self, call: Call) -> Type:
        """The type of a call's result by its annotation."""
        entry = call.entry
        if entry.returns is not float:
            return self._declared(entry.returns, call.node, 0)
        if entry.traits.get("whole"):
            return Type(kinds.WHOLE)
        passed = [each.type.plain_kind if each.type.kind else kinds.NOTHING for each in call.arguments]
        return Type(kinds.of_result(entry, passed))

    def _declared(self, annotation: Any, node: Node, depth: int) -> Type:
        origin, members = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            return self.solver.join_all(self._declared(member, node, depth) for member in members)
        if origin is list:
            return self.new_array(node, Argument(self._declared(members[0], node, depth + 1)), depth=depth)
        if origin is type:
            return Type(kinds.ASSET, (ObjectOf(ANY_OBJECT),))
        if annotation is Instance:
            return ANY_OBJECT.type
        if isinstance(annotation, type) and issubclass(annotation, (Asset, Handle)):
            return Type(kinds.ASSET, (annotation,))
        return of_kind(_SIMPLE.get(annotation, UNKNOWN))

    def new_array(self, node: Node, element: Argument, length: int = 0, depth: int = 0) -> Type:
        """The type of an array that a built-in makes."""
        array = self.access.made_at(node, depth=depth)
        self.facts.lengths[array] = length
        self.facts.flat.add(array)
        self.access.put(array.element, *element)
        return Type(kinds.ARRAY, (array,))

    def owners(self, value: Type, call: Call) -> tuple[list[Owner], int]:
        """What an argument that names a struct, an instance or an object may mean."""
        return self.access.owners(value, call.node, call.context)

    def objects(self, target: Type, call: Call) -> list[Owner]:
        """The objects whose instances a target may mean. A list of targets means what its members do."""
        owners, untracked = self.owners(target, call)
        if target.collection():
            owners.append(ANY_OBJECT)
        return [owner for owner in owners if owner.sort == "object"] + ([ANY_OBJECT] if untracked else [])

    def callers(self, call: Call) -> list[Owner]:
        """The objects whose instances may be `self`."""
        return self.objects(self.solver.read(call.context.self), call)

    def instances(self, target: Type, call: Call) -> Type:
        """The type of an instance that a query finds."""
        if target.kind & UNSEEN:
            return Type(UNSEEN)
        found = self.solver.join_all(owner.type for owner in self.objects(target, call))
        # A query finds a tile map, too.
        may_hide_one = self._has_tile_maps and target.kind & (UNKNOWN | kinds.ARRAY)
        is_tile_map = Handle in target.atoms or may_hide_one
        return self.solver.join(found, Type(kinds.ASSET, (Handle,))) if is_tile_map else found

    def lifecycle(self, call: Call, owners: list[Owner], *, creates: bool = False, removes: bool = False) -> None:
        """Note that a call creates or removes instances, and runs the events for that."""
        activity = self.facts.activities[call.node]
        for owner in owners:
            if creates:
                activity.creates.add(owner)
                activity.callees[Events(owner, CREATING)] = False
            if removes:
                activity.removes.add(owner)
                activity.callees[Events(owner, _DESTROYING)] = False


def by_default(library: Library, call: Call) -> Type | None:
    """The model of any other built-in: whatever it may keep, change or call escapes."""
    entry, result = call.entry, library.declared_result(call)
    only_looks = entry.effect not in ("changes", "stands in") and not result.kind & (UNKNOWN | kinds.ARRAY)
    for number, (value, node) in enumerate(call.arguments):
        parameter = entry.parameters[min(number, len(entry.parameters) - 1)]
        library.facts.shown.update(dict.fromkeys(value.atoms))
        if only_looks or required_type(parameter)[0] in _SIMPLE:
            continue
        library.heap.escape(value)
        _carry_through(library, call, value, node)
        if value.kind & (kinds.FUNCTION | kinds.METHOD) or (
            value.kind & UNTRACKED and _CALLBACK.search(parameter.name)
        ):
            activity = library.facts.activities[call.node]
            activity.calls_unknown = activity.reads_other = True
    return result


def _carry_through(library: Library, call: Call, value: Type, node: Node | None) -> None:
    """Note that a built-in may move numbers among its arguments, their elements, its callbacks and its result."""
    inside = [(call.entry, call.node)]
    elements = [each.element for each in value.each(Collection)]
    frames = [library.heap.frames[code.signature] for code in value.each(Code)]
    parameters = [cell for frame in frames for cell in (*frame.passed, frame.arguments)]
    library.facts.carry([*filter(None, [node]), *elements, *(frame.result for frame in frames)], inside)
    library.facts.carry(inside, [call.node, *elements, *parameters])
