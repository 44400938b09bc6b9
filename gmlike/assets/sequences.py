"""Sequences."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from gmlike.assets.base import Asset


@dataclass(frozen=True, eq=False, kw_only=True)
class SequenceAsset(Asset):
    """A sequence's name."""

    kind: ClassVar[str] = "sequence"
