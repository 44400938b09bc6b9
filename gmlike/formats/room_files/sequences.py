"""The `sequences` of a room file."""

from __future__ import annotations

from gmlike.assets import SequenceAsset
from gmlike.formats.room_files.fields import asset_schema

SEQUENCE = asset_schema(SequenceAsset)
