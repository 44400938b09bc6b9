"""Assets that gmlike neither plays nor draws. They exist so that their names do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from gmlike.assets.base import Asset


@dataclass(frozen=True, eq=False, kw_only=True)
class Shader(Asset):
    """A shader's name."""

    kind: ClassVar[str] = "shader"


@dataclass(frozen=True, eq=False, kw_only=True)
class SequenceAsset(Asset):
    """A sequence's name."""

    kind: ClassVar[str] = "sequence"


@dataclass(frozen=True, eq=False, kw_only=True)
class ParticleSystem(Asset):
    """A particle system's name."""

    kind: ClassVar[str] = "particlesystem"
