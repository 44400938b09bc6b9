"""Movement functions."""

from __future__ import annotations

from gmlike.engine.motion import MotionQueries, MovingMethods
from gmlike.library.registry import methods

methods(MovingMethods, family="motion")
methods(MotionQueries, family="motion", effect="reads")
