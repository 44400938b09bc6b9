"""World: one running game."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterable
from operator import attrgetter
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, overload

from gmlike.assets import Game, Layer, Room
from gmlike.assets.base import check_numbers
from gmlike.engine.collisions.spatial_index import SpatialIndex
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.events.dispatch import Events
from gmlike.engine.events.timelines import Timelines
from gmlike.engine.host.call_stack import CallStack
from gmlike.engine.host.clock import Clock
from gmlike.engine.host.console import Console
from gmlike.engine.host.gamepads import Gamepads
from gmlike.engine.host.keyboard_mouse import Keyboard, Mouse
from gmlike.engine.host.limits import Limits
from gmlike.engine.host.playing import Playing
from gmlike.engine.host.watchdog import Watchdog
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import run_create_events
from gmlike.engine.population.blueprints import ancestry
from gmlike.engine.population.rooms import Rooms
from gmlike.engine.population.roster import Roster
from gmlike.engine.scenery.animation import Animator
from gmlike.engine.step import Hooks, run_step
from gmlike.engine.tables.catalog import Catalog
from gmlike.engine.tables.functions import Functions
from gmlike.engine.tables.program import Program
from gmlike.engine.tables.structures import Structures
from gmlike.engine.targets import get_object, in_with_order, select
from gmlike.errors import GameError, did_you_mean
from gmlike.profile import Collision, Order, Platform, Profile
from gmlike.values import ALL, Handle, Struct, Value

if TYPE_CHECKING:
    from gmlike.engine.scenery.layers import Layers
    from gmlike.engine.scenery.room import Scenery
    from gmlike.engine.snapshots import Snapshot

Object = TypeVar("Object", bound=Instance)
Part = TypeVar("Part")


def step_range(count: int) -> range:
    """`range(count)` for a number of steps, which must not be negative."""
    if count < 0:
        raise ValueError(f"the number of steps must be 0 or more, not {count!r}; to go back, restore a snapshot")
    return range(count)


class World:
    """A room and everything in it. All of a game's state is here, so Worlds never affect each other."""

    def __init__(
        self,
        width: int = 640,
        height: int = 480,
        *,
        collision: Collision = "modern",
        target: Platform = "html5",
        gamemaker: str | None = None,
        order: Order | None = None,
        speed: float = 60,
        seed: int = 0,
        limits: Limits | None = None,
    ) -> None:
        check_numbers("a World's size and speed", (width, height, speed), "width", "height", "speed")
        for name, value in (("width", width), ("height", height), ("speed", speed)):
            if not value > 0 or (name == "speed" and value == math.inf):
                rule = "steps a second and must be finite and" if name == "speed" else "pixels and must be"
                raise ValueError(f"{name} is in {rule} above 0, not {value!r}")
        room = Room(name="room", index=0, width=width, height=height, layers=(Layer(name="Instances"),))
        profile = Profile(collision, target, gamemaker=gamemaker, order=order)
        game = Game(profile=profile, speed=speed, rooms=(room,))
        self._assemble(game, Program(), seed, limits or Limits())

    @classmethod
    def for_game(cls, game: Game, program: Program, seed: int, limits: Limits) -> World:
        """A World in which nothing has run yet; `start` starts the game."""
        world = cls.__new__(cls)
        world._assemble(game, program, seed, limits)
        return world

    def _assemble(self, game: Game, program: Program, seed: int, limits: Limits) -> None:
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, such as Limits(seconds=120), not {limits!r}")
        self.game = game
        self.profile = game.profile
        self.rules = game.profile.rules
        self.program = program
        self.seed = seed
        self.single_precision = game.profile.windows
        # Rounds what is stored in it to 32 bits.
        self.single = array("f", [0])
        self._parts: dict[Callable[[World], Any], Any] = {}
        # Whether the game has ended itself. Further steps do nothing.
        self.ended = False
        self.globals = Struct(self)
        # GML's `other`, as a function sees it when it is called.
        self.other: Value = self.globals
        # Ordered sets: the instances that the spatial index must update, and those that moved in this step.
        self.stale_boxes: dict[Instance, None] = {}
        self.moved: dict[Instance, None] = {}
        # A window puts an ordered set here, to collect the instances that look different (besides those in `moved`).
        self.needs_redraw: dict[Instance, None] | None = None
        self.playing = Playing(self, limits)
        self.watchdog = Watchdog(self, limits)
        self.call_stack = CallStack(self, limits.depth)
        self.console = Console()
        self.clock = Clock(game.speed)
        self.keyboard = Keyboard(windows=game.profile.windows)
        self.mouse = Mouse()
        self.gamepads = Gamepads()
        self.hooks = Hooks()
        self.catalog = Catalog(game.assets())
        # Two parts that so many built-ins use that finding them each time would show.
        self.canvas, self.structures = self.part(Canvas), self.part(Structures)
        self.functions = Functions(self)
        self.animator = Animator(self)
        self.timelines = Timelines(self)
        self.roster = Roster(self)
        self.events = Events(self)
        self.spatial_index = SpatialIndex(self)
        self.rooms = Rooms(self, game.rooms[0])

    @property
    def scenery(self) -> Scenery:
        """The current room's layers and views."""
        return self.rooms.scenery

    @property
    def layers(self) -> Layers:
        """The current room's layers."""
        return self.rooms.scenery.layers

    def part(self, kind: Callable[[World], Part]) -> Part:
        """This World's own `kind(world)`, created on first use. Built-ins keep their state in such parts."""
        part: Part | None = self._parts.get(kind)
        if part is None:
            part = self._parts[kind] = kind(self)
        return part

    def narrow(self, number: float) -> float:
        """A number as a built-in variable stores it: in 32 bits on the `windows` target."""
        if self.single_precision:
            self.single[0] = number
            return self.single[0]
        return number

    def start(self) -> None:
        """Play up to the end of the first room's Room Start."""
        with self.playing:
            self.rooms.start_game()

    @overload
    def create(self, cls: type[Object], x: float, y: float, /, **variables: Value) -> Object: ...
    @overload
    def create(self, cls: str, x: float, y: float, /, **variables: Value) -> Instance: ...
    def create(self, cls: type[Instance] | str, x: float, y: float, /, **variables: Value) -> Instance:
        """Create an instance of an object, given as a class or by name. `variables` are assigned before Create runs."""
        with self.playing:
            instance = self.roster.add(self._object(cls), x, y)
            run_create_events(instance, variables)
        return instance

    @overload
    def instances(self, cls: type[Object], /) -> list[Object]: ...
    @overload
    def instances(self, cls: str | None = None, /) -> list[Instance]: ...
    def instances(self, cls: type[Instance] | str | None = None, /) -> list[Any]:
        """The active instances of an object and its children, or of all objects, oldest first."""
        return sorted(select(self.globals, ALL if cls is None else self._object(cls)), key=attrgetter("__id__"))

    @overload
    def each(self, cls: type[Object], /) -> list[Object]: ...
    @overload
    def each(self, cls: str, /) -> list[Instance]: ...
    def each(self, cls: type[Instance] | str, /) -> list[Any]:
        """The same instances as `instances`, in the order in which GML's `with` visits them."""
        return in_with_order(self.globals, self._object(cls))

    def create_tilemap(
        self,
        layer: str,
        rows: Iterable[Iterable[int] | str],
        tile_width: int,
        tile_height: int | None = None,
        *,
        x: float = 0,
        y: float = 0,
        depth: float = 100,
        visible: bool = True,
        image: str | PathLike[str] | None = None,
    ) -> Handle:
        """Add a layer with a tile map to the current room, and return the map, which is a target for queries.

        A row is tile numbers, of which 0 is empty, or text. `image` is a sheet of tiles, numbered row by row from 0.
        """
        from gmlike.engine.scenery.tilemap_building import add_tilemap

        size = tile_width, tile_width if tile_height is None else tile_height
        return add_tilemap(self, Layer(name=layer, depth=depth, visible=visible), rows, size, (x, y), image)

    def _object(self, cls: type[Instance] | str) -> type[Instance]:
        return self.object_named(cls) if isinstance(cls, str) else get_object(self, cls)

    def object_named(self, name: str) -> type[Instance]:
        """One of the game's objects, or a Python class that this World has already used."""
        if cls := self.program.by_name.get(name):
            return cls
        blueprints = self.roster.blueprints.values()
        for blueprint in reversed(blueprints):
            if name in blueprint.names:
                return next(base for base in reversed(ancestry(blueprint.cls)) if base.__asset_name__ == name)
        used = [known for blueprint in blueprints for known in blueprint.names]
        raise GameError(f"the game has no object '{name}'.{did_you_mean(name, [*self.program.by_name, *used])}")

    def step(self, count: int = 1) -> None:
        """Play `count` steps, or until the game ends."""
        with self.playing:
            for _ in step_range(count):
                if self.ended:
                    break
                self.watchdog.begin_step()
                run_step(self)

    def snapshot(self) -> Snapshot:
        """All of the World's state, saved in memory for `restore`."""
        from gmlike.engine.snapshots import Snapshot

        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Put this World as it was at one of its snapshots. Its instances and structs are the same objects as then."""
        snapshot.restore(self)
