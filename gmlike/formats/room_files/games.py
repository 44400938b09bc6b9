"""What a game's rooms share: the profile, the speed, the other assets, and code and files that belong to no asset."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any, get_args

from gmlike.assets import Background, Game, Sprite
from gmlike.assets.extensions import Extension, NativeFile, Scalar
from gmlike.assets.keys import key_code, key_name
from gmlike.errors import Place, Problem
from gmlike.formats.room_files.fields import (
    FILE,
    FINITE,
    FLAG,
    PYTHON,
    TEXT,
    TEXTS,
    Codec,
    Schema,
    choice,
    dict_of,
    list_of,
)
from gmlike.formats.room_files.keys import PROFILE_FLAGS, SECTIONS
from gmlike.formats.room_files.media import SCHEMAS
from gmlike.formats.room_files.names import Names, asset_name
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.objects import read_objects
from gmlike.formats.room_files.rooms import SPEED
from gmlike.formats.room_files.scripts import read_scripts
from gmlike.formats.room_files.sprites import read_sprite
from gmlike.formats.room_files.ui_layers import UI_LAYERS
from gmlike.profile import Collision, Dialect, Order, Platform, Profile
from gmlike.rules import VERSION_EXAMPLES, release_of


def _read_version(node: Node, names: Names) -> str:
    # Unquoted, 2024.10 would be the number 2024.1.
    version = node.text(f"a version in quotes, such as {VERSION_EXAMPLES}")
    try:
        release_of(version)
    except ValueError as error:
        raise node.error(f"gamemaker {error}") from None
    return version


# By field of Profile. A trace's header has the same keys.
PROFILE_CODECS = {
    "gamemaker": Codec(_read_version, lambda version, _: version),
    "order": choice(get_args(Order)),
    "collision": choice(get_args(Collision)),
    "target": choice(get_args(Platform)),
    "dialect": choice(get_args(Dialect)),
    **dict.fromkeys(PROFILE_FLAGS, FLAG),
}


def _read_problem(node: Node, names: Names) -> Problem:
    node.table(("file", "line", "severity", "message", "deferred"))
    place = Place(node.get("file").text(), node.get("line", 0).integer(0))
    is_error = node.get("severity", "error").choice(("error", "notice")) == "error"
    deferred = node.get("deferred", False).flag()
    return Problem(place, node.get("message").text(), "error" if is_error else "notice", deferred)


def _write_problem(problem: Problem, context: object) -> dict[str, Any]:
    line = {"line": problem.place.line} if problem.place.line else {}
    return {"file": problem.place.file, **line, "severity": problem.severity, "message": problem.message} | (
        {"deferred": True} if problem.deferred else {}
    )


def _read_key(node: Node, names: Names) -> int:
    try:
        return key_code(node.text("a key's name"))
    except ValueError as error:
        raise node.error(str(error)) from None


def _read_scalar(node: Node, names: Names) -> Scalar:
    if not isinstance(node.value, (bool, int, float, str)):
        raise node.mismatch("a number, a string, true or false")
    return node.value if isinstance(node.value, (bool, str)) else FINITE.read(node, names)


_SCALAR = Codec(_read_scalar)
_EXTENSION = Schema(
    Extension, {"options": dict_of(_SCALAR), "native_files": list_of(Schema(NativeFile).codec, "a list of tables")}
)

# Each key is also the name of a field of Game.
GAME_SETTINGS = {
    "speed": SPEED,
    "disable_sandbox": FLAG,
    "interpolate_pixels": FLAG,
    "chosen_room": TEXT,
    "python_startup": list_of(PYTHON, 'a list of "file.py:name"'),
    "extensions": TEXTS,
    "extension_details": dict_of(_EXTENSION.codec),
    "native_results": dict_of(_SCALAR),
    "random_keys": list_of(
        Codec(_read_key, lambda code, _: key_name(code)), 'a list of keys, such as ["vk_left", "A"]'
    ),
    "problems": list_of(Codec(_read_problem, _write_problem), "a list of tables"),
    "python_functions": dict_of(PYTHON),
    "included_files": dict_of(FILE),
    "texture_groups": dict_of(TEXTS),
    "ui_layers": UI_LAYERS,
}


def read_profile(files: Sequence[Node]) -> Profile:
    """The game's profile. Files that give the same setting must agree."""
    settings: dict[str, Any] = {}
    for key, codec in PROFILE_CODECS.items():
        for node in (file.get(key) for file in files):
            if node.given and settings.setdefault(key, codec.read(node, Names())) != node.value:
                earlier = str(settings[key]).lower() if codec is FLAG else f'"{settings[key]}"'
                raise node.error(f"a game has one {key} setting, and an earlier file makes it {earlier}")
    settings.setdefault("truncate_repeat", "gamemaker" not in settings)
    return replace(Profile.of_dialect(settings.get("dialect", "2.3")), **settings)


def write_profile(game: Game) -> dict[str, Any]:
    """The keys that `read_profile` reads back."""
    default = asdict(Profile.of_dialect(game.profile.dialect)) | {"dialect": Profile.dialect}
    default["truncate_repeat"] = game.profile.gamemaker is None
    return {key: value for key, value in asdict(game.profile).items() if value != default[key]}


def read_assets(files: Sequence[Node], names: Names, dialect: Dialect) -> dict[str, Any]:
    """The assets in all of a game's files, by field of Game. Sprites and tile sets go to `names`: rooms add more."""
    tables: dict[str, dict[str, Node]] = {section: {} for section in SECTIONS}
    for section, kind in SECTIONS.items():
        for file in files:
            for key, node in file.get(section, {}).entries().items():
                names.claim(node.check_name(key, kind), kind, node)
                tables[section][key] = node

    def read_section(section: str, read: Callable[..., Any], *arguments: Any) -> tuple[Any, ...]:
        nodes = enumerate(tables[section].values())
        return tuple(read(node, names, *arguments, name=asset_name(node), index=index) for index, node in nodes)

    assets = {}
    for section, cls in (("sprites", Sprite), ("backgrounds", Background)):
        assets[section] = read_section(section, read_sprite, cls)
        names.sprites.update(zip(tables[section], assets[section], strict=True))
    names.all_sprites = list(assets.pop("sprites"))
    names.objects = {key: asset_name(node) for key, node in tables["objects"].items()}
    assets["objects"] = read_objects(tables["objects"], names)
    names.object_assets = {asset.name: asset for asset in assets["objects"]}
    assets |= {section: read_section(section, schema.read) for section, schema in SCHEMAS.items()}
    names.tilesets = list(assets.pop("tilesets"))
    names.named_tilesets = dict(zip(tables["tilesets"], names.tilesets, strict=True))
    scripts = [node for file in files for node in file.get("scripts", []).one_or_more()]
    return assets | {"scripts": read_scripts(scripts, names, dialect)}
