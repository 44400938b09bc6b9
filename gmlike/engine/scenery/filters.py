"""The filter or effect on a layer. GameMaker calls both FX."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import EffectLayer, Layer
from gmlike.engine.scenery.filter_types import DEFAULTS, GUESSED
from gmlike.values import Struct, Value

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Filter(NamedTuple):
    """A filter's settings. Among the parameters, a string is the name of a sprite."""

    name: str
    parameters: dict[str, Value]
    # If not, it applies to its own layer and all below it.
    is_single_layer: bool = False

    @classmethod
    def of_layer(cls, layer: Layer) -> Filter | None:
        """The filter that a room's layer starts with."""
        if not layer.effect:
            return None
        lists: dict[str, list[Value]] = {}
        for name, value in layer.effect_parameters:
            lists.setdefault(name, []).append(value)
        parameters = {name: values if len(values) > 1 else values[0] for name, values in lists.items()}
        return cls(layer.effect, parameters, not isinstance(layer, EffectLayer))

    def with_defaults(self) -> Filter:
        """A copy that shares no array, and has the defaults that are known."""
        defaults = {} if self.name in GUESSED else DEFAULTS.get(self.name, {})
        return self._replace(parameters={name: _copy(it) for name, it in (defaults | self.parameters).items()})


def _copy(value: Value) -> Value:
    if isinstance(value, (tuple, list)):
        return list(map(_copy, value))
    return float(value) if isinstance(value, int) else value


class Effect(Struct):
    """GML's FX struct. A room's filter gets one only when the game asks for it."""

    __slots__ = ("__filter__",)

    def __init__(self, world: World, settings: Filter) -> None:
        super().__init__(world)
        self.__filter__ = settings.with_defaults()


def settings_of(effect: Effect | Filter) -> Filter:
    """The present settings of a layer's `effect`."""
    return effect.__filter__ if isinstance(effect, Effect) else effect


def name_if_undrawn(world: World, effect: Effect | Filter) -> None:
    """Give a notice about a filter that the window does not draw."""
    if (name := settings_of(effect).name) not in DEFAULTS:
        world.console.notice(f"the layer filter {name} is not drawn")
