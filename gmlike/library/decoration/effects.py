"""Layer filters, effects and shaders. They are not drawn, only stored so that the game can read them back."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.accessors import Field, flag, struct_of
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.layers.general import LAYER, find_layer
from gmlike.library.registry import builtin
from gmlike.values import Struct, Value, own_variables

EFFECTS = Skipped("filters and effects")


class Effect(Struct):
    """GML's FX struct."""

    __slots__ = ("__effect__", "__parameters__", "__single_layer__")

    def __init__(self, world: World, name: str) -> None:
        super().__init__(world)
        self.__effect__ = name
        self.__parameters__: dict[str, Value] = {}
        self.__single_layer__ = False


class ForcedDepth:
    """The depth at which a game has asked for every layer to be drawn."""

    def __init__(self, world: World) -> None:
        self.forced = False
        self.depth = 0.0


def _effect(value: Value) -> Effect:
    if not isinstance(value, Effect):
        raise ArgumentError(value, "a filter or effect")
    return value


_LAYER = LAYER._replace(effect="decorates")
_LAYER.setter("layer_set_fx", Field("effect", lambda world, value: value if isinstance(value, Effect) else None))
_LAYER.setter("layer_enable_fx", Field("effect_enabled", flag))
_LAYER.getter("layer_fx_is_enabled", Field("effect_enabled", flag, False))


@builtin(effect="decorates")
def fx_create(world: World, filter_or_effect_name: str) -> Value:
    """Create a filter or effect. It stores its parameters but is not drawn."""
    EFFECTS.warn(world)
    return Effect(world, filter_or_effect_name)


@builtin(effect="decorates")
def layer_get_fx(world: World, layer_name_or_id: Value) -> Value:
    """A layer's filter or effect, or -1."""
    if (layer := find_layer(world, layer_name_or_id)) is None or not layer.effect:
        return -1.0
    if isinstance(layer.effect, str):
        layer.effect = Effect(world, layer.effect)
        for name, _ in layer.effect_parameters:
            numbers = [number for other, number in layer.effect_parameters if other == name]
            layer.effect.__parameters__[name] = numbers if len(numbers) > 1 else numbers[0]
    return layer.effect


@builtin(effect="decorates")
def layer_clear_fx(world: World, layer_name_or_id: Value) -> None:
    """Remove a layer's filter or effect."""
    if layer := find_layer(world, layer_name_or_id):
        layer.effect = None


@builtin(effect="reads")
def fx_get_name(filter_or_effect: Value) -> str:
    """The name that a filter or effect was made with."""
    return _effect(filter_or_effect).__effect__


@builtin(effect="decorates")
def fx_set_parameter(filter_or_effect: Value, parameter_name: str, val: Value, *more: Value) -> None:
    """Store a parameter of a filter or effect. Several values are stored as an array."""
    if isinstance(filter_or_effect, Effect):
        filter_or_effect.__parameters__[parameter_name] = [val, *more] if more else val


@builtin(effect="decorates")
def fx_set_parameters(filter_or_effect: Value, parameter_struct: Struct) -> None:
    """Store each variable of a struct as a parameter of a filter or effect."""
    _effect(filter_or_effect).__parameters__.update(own_variables(parameter_struct))


@builtin(effect="decorates")
def fx_get_parameter(filter_or_effect: Value, parameter_name: str) -> Value:
    """A parameter that was set in code, or as a number in the room editor. Reading any other stops the game."""
    parameters = _effect(filter_or_effect).__parameters__
    if parameter_name not in parameters:
        raise FatalError(f"fx_get_parameter cannot give {parameter_name!r}: gmlike does not know an effect's defaults")
    return parameters[parameter_name]


@builtin(effect="stands in")
def fx_get_parameters(world: World, filter_or_effect: Value) -> Value:
    """A struct of only those parameters that were set in code or in the room editor, without the effect's defaults."""
    return struct_of(world, **_effect(filter_or_effect).__parameters__)


@builtin(effect="decorates")
def fx_get_parameter_names(filter_or_effect: Value) -> list[str]:
    """The names of the parameters that `fx_get_parameter` can read."""
    return list(_effect(filter_or_effect).__parameters__)


@builtin(effect="decorates")
def fx_set_single_layer(filter_or_effect: Value, enable: bool) -> None:
    """Store whether an effect applies only to its own layer."""
    _effect(filter_or_effect).__single_layer__ = enable


@builtin(effect="reads")
def fx_get_single_layer(filter_or_effect: Value) -> bool:
    """Whether an effect applies only to its own layer."""
    return _effect(filter_or_effect).__single_layer__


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
