"""An instance's bounding box."""

from __future__ import annotations


class BoxVariables:
    """The read-only variables that follow from an instance's mask, position, scale and angle."""

    # Left, top, right and bottom, or None since something that they depend on was written.
    __box__: tuple[float, float, float, float] | None
