"""A running game with its level taken away, in which one trial after another is played."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.collisions.search import first_collision
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.geometry.boxes import Box
from gmlike.regression.measuring.python_loops import stopping_python_loops
from gmlike.regression.measuring.runs import Run, Trial
from gmlike.regression.measuring.sides import SIDES, Point, around, shifted
from gmlike.regression.measuring.walls import ObjectWalls, Walls, placed
from gmlike.regression.players import Controls
from gmlike.regression.python_modules import module_variables
from gmlike.regression.scenes import Change, SceneError, SceneLog
from gmlike.regression.search.runner import is_games_own
from gmlike.regression.setups import Setup

# Far above and to the left of the room, where an instance exists but is in nobody's way.
_FAR = -8192.0
# The free space around a trial, within the room.
_MARGIN = 32
# A player that goes further in its first step has not stayed where it was put.
_MAX_MOVE = 256


class Recipe(NamedTuple):
    """How to get from a game's start to an empty room with the player in it."""

    setup: Setup
    player: str
    # The input of the steps that are played first.
    opening: tuple[Controls, ...] = ()
    # The other objects of which one instance stays, since the player may need it.
    kept: frozenset[str] = frozenset()
    # Whether the player's Create event runs again in each trial, since it remembers the walls or its own position.
    resets: bool = False
    # Whether Draw events run in trials. They take much of a game's time, and seldom move anything.
    draws: bool = False


class Started:
    """A World after its opening, which any number of rigs can go back to."""

    def __init__(self, setup: Setup, opening: Sequence[Controls]) -> None:
        self.world = world = setup.start()
        self.controls = Controls()
        self.modules = module_variables(world.program)
        with stopping_python_loops(world, self.modules):
            for controls in opening:
                controls.apply(world, self.controls)
                self.controls = controls
                world.step()
        self._snapshot = world.snapshot()
        self._saved = [(module, dict(module)) for module in self.modules]

    def restore(self) -> None:
        """Go back to the end of the opening."""
        self.world.restore(self._snapshot)
        self.restore_modules()

    def restore_modules(self) -> None:
        """A snapshot leaves out the variables of Python modules, which a trial may have set."""
        for module, saved in self._saved:
            module.update(saved)


def covered(instance: Instance) -> Box:
    """The area that an instance's box covers. In legacy mode, `bbox_right` is the last pixel inside it."""
    left, top, right, bottom = box_of(instance)
    extra = instance.world.profile.legacy
    return left, top, right + extra, bottom + extra


def everyone_in(world: World) -> list[Instance]:
    """A room's instances, active or not."""
    return [*world.instances(), *world.roster.deactivated]


class Rig:
    """Plays trials. All that it does to the game is done by scenes, so a trace can do it again."""

    def __init__(self, recipe: Recipe, started: Started | None = None) -> None:
        self.recipe = recipe
        self._started = started or Started(recipe.setup, recipe.opening)
        self._started.restore()
        self.world = world = self._started.world
        self.modules = self._started.modules
        self._scene: list[Change] = []
        if not self._own_instances():
            self._apply(
                Change("create", recipe.player, (("x", world.rooms.width // 2), ("y", world.rooms.height // 2)))
            )
        if not self._own_instances():
            raise SceneError(f"{recipe.player} destroys itself when it is created")
        self.player = self._own_instances()[0]
        self.room, self.room_size = world.rooms.current.name, (world.rooms.width, world.rooms.height)
        self._home = self.player.x, self.player.y
        # The player's box when it is at (0, 0).
        self._box = shifted(covered(self.player), -self.player.x, -self.player.y)
        if world.profile.legacy:
            self._box = (round(self._box[0]), round(self._box[1]), round(self._box[2]), round(self._box[3]))
        self.size = round(self._box[2] - self._box[0], 6), round(self._box[3] - self._box[1], 6)
        self._empty_the_room()
        world.canvas.events_enabled &= recipe.draws
        self._snapshot = world.snapshot()
        self.steps_played = 0

    def variant(self, recipe: Recipe) -> Rig:
        """A rig in the same World, for a recipe with the same setup and opening."""
        return Rig(recipe, self._started)

    def _own_instances(self) -> list[Instance]:
        return [each for each in self.world.instances(self.recipe.player) if each.__asset_name__ == self.recipe.player]

    def _apply(self, change: Change) -> None:
        self._scene.append(change)
        self.world.part(SceneLog).apply((change,))

    def _nth(self, instance: Instance) -> int:
        return self.world.instances(instance.__asset_name__).index(instance) + 1

    def _empty_the_room(self) -> None:
        world, staying = self.world, {self.recipe.player, *self.recipe.kept}
        for name, count in Counter(each.__asset_name__ for each in everyone_in(world)).items():
            if count > (name in staying):
                self._apply(Change("clear", name, nth=1 + (name in staying)))
        for index, instance in enumerate(world.instances()):
            if instance is not self.player and outline_of(instance):
                position = ("x", _FAR - 512 * index), ("y", _FAR)
                self._apply(Change("set", instance.__asset_name__, position, self._nth(instance)))
        for element in list(world.layers.elements.values()):
            if isinstance(element, Tilemap) and element.tileset and any(element.cells):
                self._apply(Change("tiles", element.layer.name))

    def restore(self) -> None:
        """Go back to the empty room."""
        self.world.restore(self._snapshot)
        self._started.restore_modules()

    def play(self, trial: Trial, walls: Walls | None, until: Callable[[Run], bool] | None = None) -> Run:
        """Play a trial to its last step, or until a condition holds."""
        self.restore()
        world, player, scenery = self.world, self.player, self.world.scenery
        (dx, dy), room = self._place(trial, walls)
        scene = tuple(self._build(trial, walls, (dx, dy), room))
        before, is_plain = self._started.controls, not (trial.settings or trial.is_tiled)
        run = Run(trial, [], [(trial.start[0] - self._box[0], trial.start[1] - self._box[1])], [trial.start], (dx, dy))
        try:
            with stopping_python_loops(world, self.modules):
                for keys in trial.keys:
                    controls = Controls(keys, before.mouse, scene=() if run.inputs else scene)
                    run.inputs.append(controls)
                    controls.apply(world, before)
                    before = controls
                    world.step()
                    is_here = player.__active__ and world.scenery is scenery and not world.ended
                    if not (is_here and math.isfinite(player.x + player.y)):
                        run.is_lost = True
                        break
                    run.points.append((player.x - dx, player.y - dy))
                    run.boxes.append(shifted(covered(player), -dx, -dy))
                    if run.steps == 1 and is_plain and max(map(run.travel, SIDES)) > _MAX_MOVE:
                        run.is_lost = True
                        break
                    if until and until(run):
                        break
        except Exception as error:
            if not (is_games_own(error) or isinstance(error, SceneError)):
                raise
            run.error = error
        self.steps_played += len(run.inputs)
        run.inputs[:1] = [*self.recipe.opening, replace(run.inputs[0], scene=(*self._scene, *scene))]
        if run.is_whole and isinstance(walls, ObjectWalls) and (outline := outline_of(player)) and not outline.plain:
            run.is_clear_by_mask = not first_collision(player, player.x, player.y, world.object_named(walls.name))
        return run

    def _place(self, trial: Trial, walls: Walls | None) -> tuple[Point, Point]:
        """Where a trial's (0, 0) goes, and the room's size. It goes where the player was, which a view may show."""
        area = around([trial.start, trial.reach], _MARGIN)
        block, origin = (walls.block, walls.grid_origin) if walls else ((16, 16), (0, 0))
        offset, room = [], []
        for axis, size in enumerate(self.room_size):
            # An even number of pixels, since legacy boxes round halves to even.
            grid = block[axis] * (1 + block[axis] % 2)
            wanted = min(self._home[axis] - (area[axis] + area[axis + 2]) / 2, size - area[axis + 2]) - origin[axis]
            lowest = math.ceil((max(-origin[axis], 0) - area[axis]) / grid)
            offset.append(origin[axis] + grid * max(math.floor(wanted / grid), lowest))
            room.append(max(size, math.ceil(offset[axis] + area[axis + 2])))
        return (offset[0], offset[1]), (room[0], room[1])

    def _build(self, trial: Trial, walls: Walls | None, offset: Point, room: Point) -> Iterator[Change]:
        if room != self.room_size:
            yield Change("set", "global", (("room_width", float(room[0])), ("room_height", float(room[1]))))
        name, nth = self.recipe.player, self._nth(self.player)
        left, top, _, _ = shifted(trial.start, *offset)
        yield Change("set", name, (("x", left - self._box[0]), ("y", top - self._box[1])), nth)
        if walls:
            boxes = [shifted(box, *offset) for box in trial.walls]
            if not boxes and isinstance(walls, ObjectWalls):
                # A script that reads `obj_wall.x` needs one to exist.
                boxes = [shifted((0, 0, *walls.block), _FAR, _FAR / 2)]
            yield from walls.build(boxes, room, is_tiled=trial.is_tiled)
        yield from (placed(ramp.name, ramp.box, shifted(box, *offset)) for ramp, box in trial.ramps)
        if self.recipe.resets:
            yield Change("reset", name, nth=nth)
        for (owner, variable), value in trial.settings.items():
            yield Change("set", owner, ((variable, value),), nth if owner == name else 1)
