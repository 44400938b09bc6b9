"""Movement functions."""

from __future__ import annotations

from gmlike.engine.motion import MovingMethods
from gmlike.library.registry import methods

methods(MovingMethods, family="motion")
