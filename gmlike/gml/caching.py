"""Keeping a large game's compiled functions, and what is needed to compile the rest, in the user's cache.

A function's *source* is its resolved tree, pickled with all else that compiling it looks at. It is compiled from those
bytes and nothing more, so they are also the key of its code. An edit therefore costs only the functions whose meaning
it changes, wherever they are.
"""

from __future__ import annotations

import functools
import io
import marshal
import pickle
from collections.abc import Callable, Mapping
from dataclasses import astuple
from operator import attrgetter
from types import CodeType, FunctionType

from gmlike.assets import Asset, Code
from gmlike.cache import Cache
from gmlike.engine.instance import ObjectType
from gmlike.gml.compiler import Compiler, compile_settings
from gmlike.gml.effects import Effect, Effects
from gmlike.gml.linking import Body, Header
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.units import Unit
from gmlike.library.arguments import as_routine, checked, entry_of
from gmlike.library.registry import Builtin, BuiltinVariable, registry
from gmlike.library.services.native_calls import unregistered
from gmlike.profile import Profile
from gmlike.values import Value


def _asset(name: str, kind: str) -> Value:
    raise NotImplementedError("the unpickler replaces this")


def _callee(name: str, effect: Effect) -> Signature:
    raise NotImplementedError("the unpickler replaces this")


def _function(name: str) -> Builtin:
    return registry().functions[name]


def _variable(name: str) -> BuiltinVariable:
    return registry().variables[name]


@functools.cache
def _library() -> dict[int, tuple[Value, ...]]:
    """How to find each part of the library again, by its `id`."""
    found: dict[int, tuple[Value, ...]] = {}
    for name, entry in registry().functions.items():
        found[id(entry)] = _function, (name,)
        found[id(entry.function)] = attrgetter("function"), (entry,)
    for name, variable in registry().variables.items():
        found[id(variable)] = _variable, (name,)
        for part in ("reader", "writer"):
            if accessor := getattr(variable, part):
                found[id(accessor)] = attrgetter(part), (variable,)
                found[id(accessor.function)] = attrgetter("function"), (accessor,)
    return found


class _Pickler(pickle.Pickler):
    """Writes assets, built-ins and the game's other functions by name."""

    def __init__(self, file: io.BytesIO, compiler: Compiler | None) -> None:
        super().__init__(file)
        self._compiler, self._library = compiler, _library()

    def reducer_override(self, value: Value) -> Value:
        if isinstance(value, tree.Node) or (kind := type(value)) is type:
            return NotImplemented
        if kind is Signature and self._compiler:
            return _callee, (self._compiler.names[value], self._compiler.effects.of_call(value))
        if isinstance(value, (Asset, ObjectType)):
            return _asset, (value.__asset_name__ if isinstance(value, ObjectType) else value.name, kind.__name__)
        if id(value) in self._library:
            return self._library[id(value)]
        if kind is Profile:
            # Without the properties that it has cached so far.
            return Profile, astuple(value)
        if kind is Builtin:
            return unregistered, (value.name,)
        if kind is FunctionType and (entry := entry_of(value)):
            return checked, (entry, without) if (without := vars(value)["without"]) else (entry,)
        if kind is FunctionType and (entry := vars(value).get("routine_of")):
            return as_routine, (entry,)
        return (marshal.loads, (marshal.dumps(value),)) if kind is CodeType else NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, assets: Mapping[str, Value]) -> None:
        super().__init__(io.BytesIO(data))
        self.callees: dict[str, tuple[Signature, Effect]] = {}
        self._own: dict[str, Callable[..., Value]] = {"_asset": lambda name, _: assets[name], "_callee": self._callee}

    def _callee(self, name: str, effect: Effect) -> Signature:
        node, unit = tree.Function(0, name, [], None, []), Unit(Code(""), "function", name)
        return self.callees.setdefault(name, (Signature(node, unit, name), effect))[0]

    def find_class(self, module: str, name: str) -> Value:
        return self._own[name] if module == __name__ and name in self._own else super().find_class(module, name)


def _pickled(value: object, compiler: Compiler | None = None) -> bytes:
    _Pickler(file := io.BytesIO(), compiler).dump(value)
    return file.getvalue()


def source_of(signature: Signature, header: Header, compiler: Compiler) -> bytes:
    """All that compiling a function looks at."""
    unit = signature.unit
    where = unit.role, unit.owner, unit.event, signature.is_root
    own = signature.node, signature.locals, signature.statics, signature.has_argument_list
    return _pickled((compiler.traits, header.name, header.is_recursive, where, own), compiler)


def _compile(source: bytes, assets: Mapping[str, Value]) -> Body | None:
    unpickler = _Unpickler(source, assets)
    traits, name, is_recursive, (role, owner, event, is_root), (node, names, statics, has_list) = unpickler.load()
    unit = Unit(Code(""), role, name, owner, event)
    unit.root = node if is_root else tree.Function(0, name, [], None, [])
    signature = Signature(node, unit, name, names, statics, has_argument_list=has_list)
    effects = Effects(has_to_string=traits.has_to_string, known=dict(unpickler.callees.values()))
    function_names = {callee: callee.name for callee, _ in unpickler.callees.values()} | {signature: name}
    return Compiler(traits, function_names, effects).body_of(signature, is_recursive=is_recursive)


class CachedBodies:
    """The bodies of one game's functions, from the cache or else from their sources."""

    def __init__(self, cache: Cache, sources: Mapping[str, bytes], assets: Mapping[str, Value]) -> None:
        self._cache, self._sources, self._assets = cache, sources, assets

    def __call__(self, name: str) -> Body | None:
        source = self._sources[name]
        with compile_settings():
            if stored := self._cache.get(source):
                body: Body | None = _Unpickler(stored, self._assets).load()
            elif body := _compile(source, self._assets):
                self._cache.put(source, _pickled(body))
        return body
