"""The commands that apply layer filters, and where they come in the drawing order."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmlike.engine.drawing.commands import ApplyFilter, FilterCommand, IsolateLayer
from gmlike.engine.scenery.filter_types import DEFAULTS, Default
from gmlike.engine.scenery.filters import settings_of
from gmlike.engine.scenery.layers import Layers
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

# Far beyond the range of any parameter, and small enough for a shader to multiply.
_LIMIT = 1e9


def filter_commands(world: World, layers: Layers) -> Iterator[tuple[tuple[float, float], FilterCommand]]:
    """The commands for the filters that show. They enclose everything at a layer's depth, and its scripts."""
    for layer in layers.by_number.values():
        if layer.effect is None or not (layer.visible and layer.effect_enabled) or layer.space:
            continue
        name, parameters, is_single_layer = settings_of(layer.effect)
        uniforms = tuple(
            (key, _numbers(parameters.get(key)) or _numbers(default))
            for key, default in DEFAULTS.get(name, {}).items()
            if not isinstance(default, str)
        )
        if is_single_layer and name in DEFAULTS:
            yield (-layer.depth, -math.inf), IsolateLayer(name)
        # One that is not drawn has a command too, so that reading the pixels is a stand-in.
        above = math.nextafter(-layer.depth, math.inf), -math.inf
        yield above, ApplyFilter(name, uniforms, is_single_layer and name in DEFAULTS, world.clock.microseconds / 1e6)


def _numbers(value: Value | Default) -> tuple[float, ...]:
    """A parameter's components; none if any is not a usable number."""
    items = value[:4] if isinstance(value, (list, tuple)) else [value]
    is_usable = all(isinstance(item, (int, float)) and abs(item) < _LIMIT for item in items)
    return tuple(map(float, items)) if is_usable else ()
