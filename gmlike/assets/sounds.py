"""Sounds and their groups."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from gmlike.assets.base import Asset, File


@dataclass(frozen=True, eq=False, kw_only=True)
class AudioGroup(Asset):
    """A group of sounds. The one with index 0 is `audiogroup_default`."""

    kind: ClassVar[str] = "audiogroup"


@dataclass(frozen=True, eq=False, kw_only=True)
class Sound(Asset):
    """A sound. Its file is WAV, Ogg Vorbis or MP3, and its name may have no suffix to say which."""

    kind: ClassVar[str] = "sound"
    file: File | None = None
    # In seconds. 0 if neither the project nor the file says.
    duration: float = 0
    volume: float = 1
    group: str = "audiogroup_default"
