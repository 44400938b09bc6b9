"""What a game can ask about its extensions."""

from __future__ import annotations

from gmlike.assets.extensions import Extension
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Struct, Value, python_name


def _find(world: World, name: str) -> Extension | None:
    return world.game.extension_details.get(name, Extension()) if name in world.game.extensions else None


@builtin(effect="reads")
def extension_exists(world: World, ext_name: str) -> bool:
    """Whether the project has an extension with this name."""
    return ext_name in world.game.extensions


@builtin(effect="reads")
def extension_get_version(world: World, ext_name: str) -> str | None:
    """An extension's version, such as "1.0.2"; undefined if there is no such extension."""
    return extension.version if (extension := _find(world, ext_name)) else None


@builtin(effect="reads")
def extension_get_option_count(world: World, extension_name: str) -> float | None:
    """How many options an extension has; undefined if there is no such extension."""
    return float(len(extension.options)) if (extension := _find(world, extension_name)) else None


@builtin(effect="reads")
def extension_get_option_names(world: World, extension_name: str) -> Value:
    """The names of an extension's options; undefined if there is no such extension."""
    return list(extension.options) if (extension := _find(world, extension_name)) else None


@builtin(effect="reads")
def extension_get_option_value(world: World, extension_name: str, option_name: str) -> Value:
    """An option's value in the default configuration; undefined if there is no such option."""
    return extension.options.get(option_name) if (extension := _find(world, extension_name)) else None


@builtin(effect="reads")
def extension_get_options(world: World, extension_name: str) -> Value:
    """A struct of an extension's options; undefined if there is no such extension."""
    if (extension := _find(world, extension_name)) is None:
        return None
    options = Struct(world)
    vars(options).update({python_name(name): value for name, value in extension.options.items()})
    return options
