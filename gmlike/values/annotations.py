"""A built-in's annotations as types, whether or not its module has `from __future__ import annotations`."""

from __future__ import annotations

from typing import Any


def annotations_of(function: object, **names: object) -> dict[str, Any]:
    """A function's annotations by parameter, and under "return". `names` adds to those that its module can see.

    One that cannot be evaluated, since it uses a name imported only for the type checker, comes back as `Any`.
    """
    types = dict(getattr(function, "__annotations__", {}))
    for name, annotation in types.items():
        try:
            # A quoted annotation is quoted twice under the `__future__` import.
            while isinstance(annotation, str):
                annotation = eval(annotation, getattr(function, "__globals__", {}), names)
        except (NameError, TypeError):
            annotation = Any
        types[name] = annotation
    return types
