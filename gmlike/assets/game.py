"""A whole game, whatever format it was read from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any

from gmlike.assets.base import Asset, Code, File, PythonName
from gmlike.assets.curves import AnimationCurve, PathAsset
from gmlike.assets.extensions import Extension, Scalar
from gmlike.assets.media import AudioGroup, Font, Shader, Sound
from gmlike.assets.objects import ObjectAsset, Script, Timeline
from gmlike.assets.particles import ParticleSystem
from gmlike.assets.rooms import Room
from gmlike.assets.sequences import SequenceAsset
from gmlike.assets.sprites import Background, Sprite, TileSet
from gmlike.assets.ui_layers import UiLayer
from gmlike.errors import Problem
from gmlike.profile import Profile

_MAX_FILES_LISTED = 3


@dataclass(frozen=True, kw_only=True)
class Playground:
    """Who is who in a game that was built around a lone script."""

    player: str
    # The objects that block the player, the likeliest first.
    solids: tuple[str, ...] = ()
    tile_layers: tuple[str, ...] = ()
    # Objects whose sprite is a ramp that rises to the right.
    slopes: tuple[str, ...] = ()
    side_on: bool = False
    # The parts of the motion that are gmlike's, such as "the jump".
    supplied: tuple[str, ...] = ()
    # What part of the collision code is gmlike's and not the script's, if any is.
    supplied_collision: str = ""
    # What the script left open and how that was settled, a sentence each.
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's assets. Each tuple is in index order, except that `rooms` is in the room order, first room first."""

    name: str = ""
    profile: Profile = field(default_factory=Profile)
    speed: float = 60
    # The project's option, for `GM_is_sandboxed`. gmlike keeps a game to its own files either way.
    disable_sandbox: bool = False
    # The project's option: whether textures are filtered until the game says otherwise.
    interpolate_pixels: bool = False
    sprites: tuple[Sprite, ...] = ()
    tilesets: tuple[TileSet, ...] = ()
    objects: tuple[ObjectAsset, ...] = ()
    scripts: tuple[Script, ...] = ()
    paths: tuple[PathAsset, ...] = ()
    rooms: tuple[Room, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    timelines: tuple[Timeline, ...] = ()
    curves: tuple[AnimationCurve, ...] = ()
    fonts: tuple[Font, ...] = ()
    sounds: tuple[Sound, ...] = ()
    audio_groups: tuple[AudioGroup, ...] = ()
    shaders: tuple[Shader, ...] = ()
    sequences: tuple[SequenceAsset, ...] = ()
    particle_systems: tuple[ParticleSystem, ...] = ()
    # Topmost first. Their instances are among the first room's.
    ui_layers: tuple[UiLayer, ...] = ()
    # Script functions written in Python, by GML name. Their order determines their numbers.
    python_functions: Mapping[str, PythonName] = field(default_factory=dict)
    # Python that runs once before the first room, as the top level of a script does.
    python_startup: tuple[PythonName, ...] = ()
    # The names of the project's extensions. Their GML functions and constants are among `scripts`.
    extensions: tuple[str, ...] = ()
    # What else those extensions declare, by name.
    extension_details: Mapping[str, Extension] = field(default_factory=dict)
    # The results that the user supplies for functions that gmlike cannot run.
    native_results: Mapping[str, Scalar] = field(default_factory=dict)
    # The names of the sprites, fonts and tile sets in each texture group.
    texture_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Files that the game may read, keyed by their path in the game, with "/" as the separator.
    included_files: Mapping[str, File] = field(default_factory=dict)
    # Keys that random play favours besides those in the GML. A port stores the original game's keys here.
    random_keys: tuple[int, ...] = ()
    # The room to go to once the game has started, when the source was one room file of a project.
    chosen_room: str | None = None
    # Whether this is a project as the editor saved it, which `as_exported` has yet to be applied to.
    from_editor: bool = False
    # The names of such a project's rooms, in the order of its project file.
    listed_rooms: tuple[str, ...] = ()
    # Problems that did not stop the source from being read.
    problems: tuple[Problem, ...] = ()
    # Notices about side effects of loading the source. Unlike `problems`, these are not copied to a port.
    source_notices: tuple[Problem, ...] = ()
    # Set if the source was a lone script.
    playground: Playground | None = None

    def assets(self) -> Iterator[Asset]:
        """Every asset of every kind."""
        for entry in fields(self):
            if isinstance(group := getattr(self, entry.name), tuple):
                yield from (asset for asset in group if isinstance(asset, Asset))

    def code(self) -> Iterator[Code | PythonName]:
        """Every piece of GML, and every Python class and function that the game names."""
        yield from (script.code for script in self.scripts)
        yield from (*self.python_functions.values(), *self.python_startup)
        for asset in self.objects:
            yield from filter(None, [asset.python, *(code for blocks in asset.events.values() for code in blocks)])
        for room in self.rooms:
            placed = [code for placement in room.instances for code in (placement.overrides, placement.creation_code)]
            yield from filter(None, [room.creation_code, *placed])
        yield from (code for timeline in self.timelines for code in timeline.moments.values())

    def gml(self) -> Iterator[Code]:
        """Every piece of GML."""
        return (code for code in self.code() if isinstance(code, Code))

    def python_notice(self) -> str | None:
        """A message that lists the Python files which loading the game runs; None if there are none."""
        files = list(dict.fromkeys(str(code.file) for code in self.code() if isinstance(code, PythonName)))
        more = f" and {len(files) - _MAX_FILES_LISTED} more" if len(files) > _MAX_FILES_LISTED else ""
        return f"runs Python: {', '.join(files[:_MAX_FILES_LISTED])}{more}" if files else None

    def files(self) -> set[Path]:
        """Every file that the game's code or media came from."""
        found = {Path(code.file) for code in self.code()}
        pending: list[Any] = [self]
        while pending:
            match value := pending.pop():
                case File():
                    found.add(value.path)
                case dict():
                    pending += value.values()
                case tuple() if value and not isinstance(value[0], (int, float)):
                    pending += value
                case _ if is_dataclass(value):
                    pending += [getattr(value, entry.name) for entry in fields(value)]
        return {path for path in found if path.is_file()}
