"""A whole game, whatever format it was read from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields

from gmlike.assets.base import Asset, File, PythonName
from gmlike.assets.curves import AnimationCurve
from gmlike.assets.decorations import ParticleSystem, SequenceAsset, Shader
from gmlike.assets.fonts import Font
from gmlike.assets.objects import ObjectAsset, Script, Timeline
from gmlike.assets.paths import PathAsset
from gmlike.assets.rooms import Room
from gmlike.assets.sounds import AudioGroup, Sound
from gmlike.assets.sprites import Background, Sprite, TileSet
from gmlike.errors import Problem
from gmlike.profile import Profile


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's assets. Each tuple is in index order; the first room starts."""

    name: str = ""
    profile: Profile = field(default_factory=Profile)
    speed: float = 60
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
    # Script functions written in Python, by GML name, in the order that numbers them.
    python_functions: Mapping[str, PythonName] = field(default_factory=dict)
    # Python that runs once before the first room, as the top level of a script does.
    python_startup: tuple[PythonName, ...] = ()
    # The names of the project's extensions. Their GML functions and constants are among `scripts`.
    extensions: tuple[str, ...] = ()
    # The names of the sprites, fonts and tile sets in each texture group.
    texture_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Files that the game may read, by their path inside it with "/" between folders.
    included_files: Mapping[str, File] = field(default_factory=dict)
    # The room to go to once the game has started, when the source was one room file of a project.
    chosen_room: str | None = None
    # What the reader noticed and carried on past.
    problems: tuple[Problem, ...] = ()

    def assets(self) -> Iterator[Asset]:
        """Every asset of every kind."""
        for entry in fields(self):
            if isinstance(group := getattr(self, entry.name), tuple):
                yield from (asset for asset in group if isinstance(asset, Asset))
