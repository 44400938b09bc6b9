"""Names for annotations that tell a type checker what GML allows."""

from typing import TYPE_CHECKING, Any, TypeAlias

# A checker holds `Enemy | Noone` to what an Enemy has, without asking each use to rule `noone` out first.
Noone: TypeAlias = Any
Undefined: TypeAlias = Any

# For the parameters of Instance's methods. A call from GML converts the argument as for `int` or `bool`. Python calls a
# method directly, and may pass any number.
if TYPE_CHECKING:
    AsInt: TypeAlias = float
    AsBool: TypeAlias = float
else:
    AsInt, AsBool = int, bool
