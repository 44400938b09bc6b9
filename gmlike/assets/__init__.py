"""A game as immutable data, which the formats produce and the engine plays."""

from gmlike.assets.base import Asset, Code, File, PythonName
from gmlike.assets.curves import AnimationCurve, CurveChannel, CurvePoint, PathAsset
from gmlike.assets.events import EVENTS, Event, EventType, parse_event
from gmlike.assets.game import Game, Playground
from gmlike.assets.media import AudioGroup, Font, Glyph, Shader, Sound
from gmlike.assets.objects import ObjectAsset, Script, Timeline
from gmlike.assets.particles import ParticleSystem
from gmlike.assets.rooms import (
    AssetLayer,
    BackgroundLayer,
    EffectLayer,
    FreeTile,
    Layer,
    Placement,
    Room,
    SpriteElement,
    TileLayer,
    View,
)
from gmlike.assets.sequences import SequenceAsset
from gmlike.assets.sprites import Background, NineSlice, Sprite, TileSet

__all__ = [
    "EVENTS",
    "AnimationCurve",
    "Asset",
    "AssetLayer",
    "AudioGroup",
    "Background",
    "BackgroundLayer",
    "Code",
    "CurveChannel",
    "CurvePoint",
    "EffectLayer",
    "Event",
    "EventType",
    "File",
    "Font",
    "FreeTile",
    "Game",
    "Glyph",
    "Layer",
    "NineSlice",
    "ObjectAsset",
    "ParticleSystem",
    "PathAsset",
    "Placement",
    "Playground",
    "PythonName",
    "Room",
    "Script",
    "SequenceAsset",
    "Shader",
    "Sound",
    "Sprite",
    "SpriteElement",
    "TileLayer",
    "TileSet",
    "Timeline",
    "View",
    "parse_event",
]
