"""Layer filters and effects."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.engine.scenery.filter_types import DEFAULTS
from gmlike.engine.scenery.filters import Effect, Filter, name_if_undrawn
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.accessors import Field, flag, struct_of
from gmlike.library.layers.general import LAYER, find_layer
from gmlike.library.registry import builtin
from gmlike.values import Struct, Value, own_variables


class ForcedDepth:
    """The depth at which a game has asked for every layer to be drawn."""

    def __init__(self, world: World) -> None:
        self.forced = False
        self.depth = 0.0


def _settings(value: Value) -> Filter:
    if not isinstance(value, Effect):
        raise ArgumentError(value, "a filter or effect")
    return value.__filter__


def _readable(world: World, settings: Filter) -> dict[str, Value]:
    """The parameters as a game sees them. The sprites that come with GameMaker are not among them."""
    assets = world.catalog.by_name
    return {
        name: assets[value] if isinstance(value, str) else value
        for name, value in settings.parameters.items()
        if not isinstance(value, str) or isinstance(assets.get(value), Sprite)
    }


_LAYER = LAYER._replace(effect="isolated")
_LAYER.setter("layer_set_fx", Field("effect", lambda world, value: value if isinstance(value, Effect) else None))
_LAYER.setter("layer_enable_fx", Field("effect_enabled", flag))
_LAYER.getter("layer_fx_is_enabled", Field("effect_enabled", flag, False))


@builtin(effect="isolated")
def fx_create(world: World, filter_or_effect_name: str) -> Value:
    """Create a filter or effect. One that the window does not draw is named, and only stores its parameters."""
    effect = Effect(world, Filter(filter_or_effect_name, {}))
    name_if_undrawn(world, effect)
    return effect


@builtin(effect="isolated")
def layer_get_fx(world: World, layer_name_or_id: Value) -> Value:
    """A layer's filter or effect, or -1."""
    if (layer := find_layer(world, layer_name_or_id)) is None or layer.effect is None:
        return -1.0
    if isinstance(layer.effect, Filter):
        layer.effect = Effect(world, layer.effect)
    return layer.effect


@builtin(effect="isolated")
def layer_clear_fx(world: World, layer_name_or_id: Value) -> None:
    """Remove a layer's filter or effect."""
    if layer := find_layer(world, layer_name_or_id):
        layer.effect = None


@builtin(effect="reads")
def fx_get_name(filter_or_effect: Value) -> str:
    """The name that a filter or effect was made with."""
    return _settings(filter_or_effect).name


@builtin(effect="isolated")
def fx_set_parameter(filter_or_effect: Value, parameter_name: str, val: Value, *more: Value) -> None:
    """Set a parameter of a filter or effect. Several values make an array."""
    if isinstance(filter_or_effect, Effect):
        _set(filter_or_effect.__filter__, parameter_name, [val, *more] if more else val)


@builtin(effect="isolated")
def fx_set_parameters(filter_or_effect: Value, parameter_struct: Struct) -> None:
    """Set a parameter of a filter or effect from each variable of a struct."""
    settings = _settings(filter_or_effect)
    for name, value in own_variables(parameter_struct).items():
        _set(settings, name, value)


def _set(settings: Filter, name: str, value: Value) -> None:
    # GameMaker ignores undefined, and a name that the filter does not have.
    if value is not None and (settings.name not in DEFAULTS or name in DEFAULTS[settings.name]):
        settings.parameters[name] = value


@builtin(effect="reads")
def fx_get_parameter(filter_or_effect: Value, parameter_name: str) -> Value:
    """A parameter of a filter or effect. Reading a default that gmlike does not have stops the game."""
    settings = _settings(filter_or_effect)
    if parameter_name in (parameters := _readable(filter_or_effect.world, settings)):
        return parameters[parameter_name]
    if settings.name in DEFAULTS and parameter_name not in DEFAULTS[settings.name]:
        return None
    raise FatalError(f"fx_get_parameter cannot give {parameter_name!r}: gmlike lacks its default for {settings.name}")


@builtin(effect="stands in", stands_in_when="gmlike lacks one of the filter's defaults")
def fx_get_parameters(world: World, filter_or_effect: Value) -> Value:
    """A struct of a filter's or effect's parameters."""
    settings = _settings(filter_or_effect)
    parameters = _readable(world, settings)
    if settings.name not in DEFAULTS or DEFAULTS[settings.name].keys() - parameters.keys():
        world.console.stand_in("fx_get_parameters", "It leaves out the defaults that gmlike does not have.")
    return struct_of(world, **parameters)


@builtin(effect="reads", stands_in_when="the window does not draw the filter")
def fx_get_parameter_names(filter_or_effect: Value) -> list[str]:
    """The names of a filter's or effect's parameters."""
    settings = _settings(filter_or_effect)
    if settings.name not in DEFAULTS:
        behaviour = "It has only the parameters that the room or the game set."
        filter_or_effect.world.console.stand_in("fx_get_parameter_names", behaviour)
    return list(DEFAULTS.get(settings.name, settings.parameters))


@builtin(effect="isolated")
def fx_set_single_layer(filter_or_effect: Value, enable: bool) -> None:
    """Set whether an effect applies only to its own layer, and not to those below as well."""
    settings = _settings(filter_or_effect)
    filter_or_effect.__filter__ = settings._replace(is_single_layer=enable)


@builtin(effect="reads")
def fx_get_single_layer(filter_or_effect: Value) -> bool:
    """Whether an effect applies only to its own layer."""
    return _settings(filter_or_effect).is_single_layer


@builtin
def layer_force_draw_depth(world: World, force: bool, depth: float) -> None:
    """Store a forced depth-buffer value for all layers. It does not affect the drawing order."""
    setting = world.part(ForcedDepth)
    setting.forced, setting.depth = force, depth


@builtin(effect="reads")
def layer_is_draw_depth_forced(world: World) -> bool:
    """Whether `layer_force_draw_depth` is turned on."""
    return world.part(ForcedDepth).forced


@builtin(effect="reads")
def layer_get_forced_depth(world: World) -> float:
    """The depth last passed to `layer_force_draw_depth`."""
    return world.part(ForcedDepth).depth
