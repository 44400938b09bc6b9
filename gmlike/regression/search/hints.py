"""What a game's code says about how to play it, read once before the search."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable
from functools import cache

from gmlike.assets import EventType, Game
from gmlike.assets.keys import ANY_KEY, VIRTUAL_KEYS
from gmlike.engine.collisions.boxes import outline_of
from gmlike.engine.host.gamepads import STANDARD_BUTTONS, STICK_AXES
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.gml import resolved
from gmlike.gml.counters import Counters
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.regression.random_play import KEY_EVENTS, weighted_keys

_TYPING = {"keyboard_string", "keyboard_lastchar"}
# An object with more instances than this is not the player.
_MAX_PLAYERS = 2


def built_in_names(nodes: Iterable[Node]) -> set[str]:
    """The built-in functions, variables and constants among some nodes."""
    names = set()
    for node in nodes:
        match node:
            case resolved.DirectCall(function=Builtin(name=name)) | resolved.Constant(name=name):
                names.add(name)
            case resolved.WorldVariable():
                names.add(node.variable.name)
    return names


def objects_named(nodes: Iterable[Node]) -> list[str]:
    """The objects among some nodes, in order."""
    return list(dict.fromkeys(node.value.__asset_name__ for node in nodes if resolved.is_object(node)))


def _with_callees(functions: Iterable[Signature]) -> list[Signature]:
    found = list(functions)
    seen = set(found)
    for function in found:
        found += (callee for callee in function.callees if callee not in seen)
        seen.update(function.callees)
    return found


class Hints:
    """The devices that a game reads, and which of its objects read them."""

    def __init__(self, game: Game, counters: Counters, player: str | None = None) -> None:
        functions = list(dict.fromkeys(counter.function for counter in counters.all))
        names_in = cache(lambda function: built_in_names(function.node.walk()))
        names = {name for function in functions for name in names_in(function)}
        has_python = game.python_notice() is not None
        self.keys = weighted_keys(game) + [VIRTUAL_KEYS["vk_escape"]] * ("vk_escape" in names)
        self.buttons = [number for name, number in STANDARD_BUTTONS.items() if name in names]
        self.axes = [number for name, number in STICK_AXES.items() if name in names]
        self.reads_text = not names.isdisjoint(_TYPING)
        events = [event for asset in game.objects for event in asset.events]
        self.reads_wheel = any("wheel" in name for name in (*names, *(event.name for event in events)))
        self.reads_mouse = has_python or any("mouse" in name for name in names)
        self.reads_mouse |= any(event.type in (EventType.MOUSE, EventType.GESTURE) for event in events)
        # The objects whose code reads the mouse, and the keys. A child may inherit it.
        self.mouse_readers: set[str] = set()
        key_readers: set[str] = set()
        mentions: Tally[str] = Tally()
        for asset in game.objects:
            own = _with_callees(it for it in functions if it.unit.owner and it.unit.owner.__asset_name__ == asset.name)
            read = {name for function in own for name in names_in(function)}
            if any("mouse" in name for name in read):
                self.mouse_readers.add(asset.name)
            keys = (event.number for event in asset.events if event.type in KEY_EVENTS)
            if asset.python and b"keyboard" in asset.python.file.read_bytes():
                key_readers.add(asset.name)
            if any(name.startswith(("keyboard_check", "gamepad_")) for name in read) or any(map(ANY_KEY.__ne__, keys)):
                key_readers.add(asset.name)
            met = {str(event.number) for event in asset.events if event.type == EventType.COLLISION}
            mentions.update({*objects_named(node for it in own for node in it.node.walk()), *met} - {asset.name})
        # The player's object is likely to read the keys, and to be named by many others.
        coded = [asset.name for asset in game.objects if asset.events or asset.python]
        ranked = sorted(coded, key=lambda name: -mentions[name] - 3.5 * (name in key_readers))
        self._players = [player] if player else ranked
        self._is_chosen = player is not None
        self._objects_in: dict[Signature, list[str]] = {}

    def objects_in(self, function: Signature) -> list[str]:
        """The objects that a function names, or the functions that it calls."""
        if function not in self._objects_in:
            nodes = (node for each in (function, *function.callees) for node in each.node.walk())
            self._objects_in[function] = objects_named(nodes)
        return self._objects_in[function]

    def player(self, world: World) -> Instance | None:
        """The instance that the input most probably moves."""
        members = world.roster.members
        for name in self._players:
            instances = members.get(name)
            if instances and (self._is_chosen or len(instances) <= _MAX_PLAYERS) and outline_of(instances[0]):
                return instances[0]
        return None
