"""The base class of constructors that are written in Python."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from gmlike.values.python_structs import ClassStruct

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Struct(ClassStruct):
    """Subclass this for a GML constructor, and call the class to make a struct. `world` is the World that plays."""

    __slots__ = ()

    if TYPE_CHECKING:
        world: World
        # Declared as variables, so that an attribute which the class does not declare is an error.
        __getattr__: ClassVar[Any]
        __setattr__: ClassVar[Any]
