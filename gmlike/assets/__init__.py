"""A game as frozen data: what the formats produce and the engine plays."""

from gmlike.assets.base import Asset, Code, File
from gmlike.assets.events import EVENTS, Event, EventType, parse_event
from gmlike.assets.game import Game
from gmlike.assets.objects import ObjectAsset, PythonClass, Script
from gmlike.assets.paths import PathAsset
from gmlike.assets.rooms import Layer, Placement, Room, TileLayer
from gmlike.assets.sprites import Sprite, TileSet

__all__ = [
    "EVENTS",
    "Asset",
    "Code",
    "Event",
    "EventType",
    "File",
    "Game",
    "Layer",
    "ObjectAsset",
    "PathAsset",
    "Placement",
    "PythonClass",
    "Room",
    "Script",
    "Sprite",
    "TileLayer",
    "TileSet",
    "parse_event",
]
