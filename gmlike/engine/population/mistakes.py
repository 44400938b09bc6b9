"""Warnings about methods of a game's Python classes that will silently never run."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from types import FunctionType, MethodType

from gmlike.engine.instance import Instance
from gmlike.engine.population.blueprints import declared_handlers, loose_name
from gmlike.errors import did_you_mean
from gmlike.values import Method, python_name


def _warn(function: FunctionType, message: str) -> None:
    code, names = function.__code__, function.__globals__
    shown = names.setdefault("__warningregistry__", {})
    warnings.warn_explicit(message, UserWarning, code.co_filename, code.co_firstlineno, names.get("__name__"), shown)


def _python_objects() -> list[str]:
    """The names of the classes that belong to no loaded game. A World learns of one only when it is used."""
    found: list[str] = []
    pending = [Instance]
    while pending:
        cls = pending.pop()
        pending += cls.__subclasses__()
        if cls.__number__ is None:
            found += cls.__asset_name__, cls.__name__
    return found


def warn_of_unknown_objects(classes: Iterable[type[Instance]], spellings: Mapping[str, str]) -> None:
    """Warn of each `on_collision_` method that names no object. `spellings` has those that the World knows."""
    unknown = {
        function: (owner, name)
        for cls in classes
        for (_, name), (owner, function) in declared_handlers(cls)
        if isinstance(name, str) and name not in spellings and loose_name(name) not in spellings
        if isinstance(function, FunctionType) and "__source_map__" not in function.__globals__
    }
    defined = set(map(loose_name, _python_objects())) if unknown else set()
    for function, (owner, name) in unknown.items():
        if loose_name(name) not in defined and not function.__module__.startswith("gmlike."):
            hint = did_you_mean(name, dict.fromkeys(spellings.values()))
            _warn(function, f"{owner.__name__}.on_collision_{name} will not run: there is no object '{name}'.{hint}")


def warn_of_hidden_methods(instances: Iterable[Instance]) -> None:
    """Warn where an ancestor's code has put a GML method into a variable that has the name of a subclass's method."""
    for instance in instances:
        methods, variables = instance.__blueprint__.methods, instance.__dict__
        for name, owner in methods.items():
            held = variables.get(attribute := python_name(name))
            if isinstance(held, MethodType) and held.__func__ is not vars(owner).get(attribute):
                advice = f"Override {held.__name__}, which it holds"
            elif isinstance(held, Method):
                advice = f"Add `del self.{attribute}` after the parent's Create"
            else:
                continue
            bases = [base for base in owner.__mro__[1:] if not issubclass(Instance, base)]
            if bases and not any(isinstance(vars(base).get(attribute), FunctionType) for base in bases):
                message = f"{owner.__name__}.{attribute} will not run: a variable of that name hides it. {advice}"
                _warn(vars(owner)[attribute], message)
