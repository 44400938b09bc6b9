"""The narrow phase of every collision query: what an instance or a shape hits among a target's instances and tiles."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, TypeAlias, cast

from gmlike.engine.collisions.boxes import body_at, box_at, box_of, measure_extent, outline_of
from gmlike.engine.collisions.spaces import space_of
from gmlike.engine.collisions.spatial_index import MAX_ANSWERS, MAX_UNINDEXED
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import find_object, object_by_name, select
from gmlike.errors import ArgumentError
from gmlike.geometry.bodies import Outline
from gmlike.geometry.boxes import Box, share_pixel_centre
from gmlike.geometry.shapes import Shape, bodies_meet
from gmlike.geometry.tiles import tile_meets_body
from gmlike.values import ALL, NOONE, Handle, HasVariables, Value
from gmlike.values.aliases import AsBool
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# An instance, or the handle of a tile map.
Hit: TypeAlias = "Instance | Handle"

_id_of = attrgetter("__id__")


def target_parts(target: Value) -> Sequence[Value]:
    """A target as a sequence: an array as it is, and anything else on its own."""
    return target if isinstance(target, (list, tuple)) else (target,)


def by_id(instances: Sequence[Instance]) -> list[Instance]:
    """Instances in the order that `all` is searched in, which is creation order, whatever has been reactivated."""
    return sorted(instances, key=_id_of)


def _is_tilemap(target: Value) -> bool:
    return isinstance(target, Handle) and target.kind == Tilemap.kind


def _nearby(scope: Scope, target: Value, box: Box, mover: Instance | None = None) -> Sequence[Instance]:
    world = scope.world
    if isinstance(target, (int, float)) and target == ALL:
        found = world.spatial_index.near(None, box, mover)
        return by_id(found) if len(found) > 1 else found
    if (cls := find_object(world, target)) is not None:
        return world.spatial_index.near(cls.__asset_name__, box, mover)
    if isinstance(target, str) and (cls := object_by_name(world, target)) is not None:
        return world.spatial_index.near(cls.__asset_name__, box)
    try:
        return select(scope, target)
    except ArgumentError:
        raise ArgumentError(target, "an object, an instance, a tile map or an array of those") from None


def first_collision_among(
    mover: Instance,
    outline: Outline,
    box: Box,
    x: float,
    y: float,
    others: Iterable[Instance],
    mover_first: bool = False,
) -> Instance | None:
    """The first of `others` that the mover would collide with at (x, y), where its bounding box would be `box`.

    This is the rule for two instances, in queries and events alike. `mover_first` passes the mover first to
    `bodies_meet`, as GameMaker does for solids and events; the order can matter with rotated precise masks.
    """
    left, top, right, bottom = box
    spatial_index = mover.world.spatial_index
    if spatial_index.legacy:
        # Legacy boxes include their last pixel. They are whole numbers, so growing one by 1 turns `<` into `<=`.
        left, top, right, bottom = left - 1.0, top - 1.0, right + 1.0, bottom + 1.0
    for other in others:
        if other is mover:
            continue
        theirs = other.__box__ or box_of(other)
        if not (top < theirs[3] and theirs[1] < bottom and left < theirs[2] and theirs[0] < right):
            continue
        their_outline = (other.__extent__ or measure_extent(other))[0]
        if their_outline is None or (mover.__destroyed__ and not mover.__active__):
            continue
        if spatial_index.has_spaces and other.__space__ != mover.__space__:
            continue
        if outline.plain and their_outline.plain:
            if spatial_index.legacy or share_pixel_centre(box, theirs):
                return other
            continue
        own, their = body_at(mover, outline, box, x, y), body_at(other, their_outline, theirs, other.x, other.y)
        if (
            bodies_meet(own, their, spatial_index.options)
            if mover_first
            else bodies_meet(their, own, spatial_index.options)
        ):
            return other
    return None


def first_collision(mover: Instance, x: float, y: float, target: Value, solid_only: bool = False) -> Hit | None:
    """The first thing that an instance would collide with at a position. This is the hottest path in most games."""
    outline = (mover.__extent__ or measure_extent(mover))[0]
    # A fast `isinstance(target, ObjectType)`: every object's class has the same metaclass as the mover's.
    is_object = target.__class__ is mover.__class__.__class__
    if outline is None or not (is_object or solid_only or isinstance(target, HasVariables)):
        return next(all_collisions(mover, x, y, target), None)
    world = mover.world
    if world.single_precision:
        # `World.narrow`, without the calls.
        single = world.single
        single[0] = x
        x, single[0] = single[0], y
        y = single[0]
    box = box_at(mover, x, y)
    if not (is_object or solid_only):
        return first_collision_among(mover, outline, box, x, y, _nearby(mover, target, box))
    spatial_index = world.spatial_index
    if (entries := spatial_index.entries_at(target.__asset_name__ if is_object else None, box)) is None:
        if is_object:
            others = world.roster.members[target.__asset_name__]
        else:
            others = [other for other in world.roster.active if other.solid]
        return first_collision_among(mover, outline, box, x, y, others, solid_only) if others else None
    left, top, right, bottom = box
    if legacy := spatial_index.legacy:
        left, top, right, bottom = left - 1.0, top - 1.0, right + 1.0, bottom + 1.0
    for entry in entries:
        if entry.top < bottom and left < entry.right and entry.left < right and top < entry.bottom:
            if (other := entry.item) is mover or not (is_object or other.solid):
                continue
            # Two plain boxes need nothing of the other instance, which in a large room is seldom in the CPU's cache.
            if entry.is_plain and outline.plain and mover.__active__ and not spatial_index.has_spaces:
                if legacy or share_pixel_centre(box, (entry.left, entry.top, entry.right, entry.bottom)):
                    return other
            elif hit := first_collision_among(mover, outline, box, x, y, (other,), solid_only):
                return hit
    return None


def all_collisions(mover: Instance, x: float, y: float, target: Value) -> Iterator[Hit]:
    """Everything that an instance would collide with at a position: in the target array's order, then oldest first."""
    world = mover.world
    if world.single_precision:
        # `World.narrow`, without the calls.
        single = world.single
        single[0] = x
        x, single[0] = single[0], y
        y = single[0]
    outline = (mover.__extent__ or measure_extent(mover))[0]
    # Its own box, if it will do, since its body is cached for that one.
    box = box_of(mover) if x == mover.x and y == mover.y else box_at(mover, x, y)
    if outline is None:
        world.console.notice(f"{mover.__asset_name__} asks what it meets, but with no sprite or mask it meets nothing")
    for part in target_parts(target):
        if part.__class__ is not Handle or not _is_tilemap(part):
            # An iterator, so that each search goes on from the last hit.
            others = iter(near := _nearby(mover, part, box, mover if mover.__active__ else None))
            while near and outline and (other := first_collision_among(mover, outline, box, x, y, others)):
                yield other
        elif outline and (tilemap := world.layers.element(Tilemap, part)):
            for tile in tilemap.tiles_in(world, box, exact=True):
                if tile_meets_body(tile, body_at(mover, outline, box, x, y)):
                    yield part
                    break


def first_hit(
    scope: Scope, kind: Callable[..., Shape], given: tuple[float, ...], target: Value, prec: AsBool = True,
    notme: AsBool = False,
) -> Hit | int:  # fmt: skip
    """`shape_hits` for `kind(*given)`. A query that is asked again of the same unmoved boxes reuses its answer."""
    world = scope.world
    name = getattr(target, "__asset_name__", "") if isinstance(target, type) else ""
    if not name or world.program.by_name.get(name, target) is not target:
        return shape_hits(scope, kind(*given), target, prec, notme)
    if not (members := world.roster.members[name]):
        return NOONE
    index = world.spatial_index
    if len(members) <= MAX_UNINDEXED or index.has_spaces or not (answers := index.answers_for(name)):
        return shape_hits(scope, kind(*given), target, prec, notme)
    hit: Hit | int | None = answers.get(key := (kind, given))
    if hit is None or hit is scope:
        nearby = answers.get((shape := kind(*given)).area)
        hit = shape_hits(scope, shape, target, prec, notme)
        # A precise mask may change with the frame, and a drifting box moves without the index's knowing.
        if nearby is not None and len(answers) < MAX_ANSWERS and all(
            each is not scope and not each.__leeway__ and (outline := outline_of(each)) and outline.plain
            for each in nearby
        ):  # fmt: skip
            answers[key] = hit
    return hit


def shape_hits(
    scope: Scope, shape: Shape, target: Value, prec: AsBool = True, notme: AsBool = False, hits: list[Hit] | None = None
) -> Hit | int:
    """The first thing that a shape hits, in the target array's order and then oldest first; else `noone`.

    Given `hits`, it adds them all to that instead.
    """
    world, exact = scope.world, bool(prec)
    spatial_index = world.spatial_index
    left, top, right, bottom = area = shape.area
    # A quick rejection test, with a margin for a legacy box's last pixel and for rounding.
    left, top, right, bottom = left - 2.0, top - 2.0, right + 1.0, bottom + 1.0
    # A lone object is the usual target, and needs none of the tests for the others.
    cls = find_object(world, target)
    for part in target_parts(target) if cls is None else (target,):
        if cls is None and _is_tilemap(part):
            tilemap = world.layers.element(Tilemap, part)
            if tilemap and any(map(shape.meets_tile, tilemap.tiles_in(world, area, exact))):
                if hits is None:
                    return cast(Handle, part)
                hits.append(part)
            continue
        for other in _nearby(scope, part, area) if cls is None else spatial_index.near(cls.__asset_name__, area):
            box = other.__box__ or box_of(other)
            if left <= box[2] and top <= box[3] and box[0] <= right and box[1] <= bottom:
                if spatial_index.has_spaces and other.__space__ != space_of(scope):
                    continue
                if (notme and other is scope) or (outline := (other.__extent__ or measure_extent(other))[0]) is None:
                    continue
                if shape.meets_body(
                    body_at(other, outline, box, other.x, other.y, exact), spatial_index.options, exact
                ):
                    if hits is None:
                        return other
                    hits.append(other)
    return NOONE


def append_shape_hits(
    scope: Scope, shape: Shape, target: Value, prec: AsBool, notme: AsBool,
    into: Value, ordered: AsBool, x: float, y: float,
) -> int:  # fmt: skip
    """Like `append_hits`, for everything that a shape hits."""
    values = list_for_hits(scope.world, into)
    hits: list[Hit] = []
    shape_hits(scope, shape, target, prec, notme, hits)
    return append_hits(scope.world, values, hits, ordered, x, y) if hits else 0


def list_for_hits(world: World, into: Value) -> list[Value]:
    """The values of a ds_list, or a Python list itself."""
    return into if isinstance(into, list) else world.structures.lists.get(into)


def append_hits(world: World, values: list[Value], hits: list[Hit], ordered: AsBool, x: float, y: float) -> int:
    """Add hits to a list, and count them. `ordered` puts instances nearest to (x, y) first."""
    spend(len(hits), 4 * PROCESS)
    is_sorted = len(hits) > 1 and (ordered or world.rules.collision_lists_always_sort)
    values.extend(_nearest_first(hits, x, y) if is_sorted else hits)
    return len(hits)


def _nearest_first(hits: list[Hit], x: float, y: float) -> list[Hit]:
    def squared_distance(instance: Instance) -> float:
        square = (instance.x - x) * (instance.x - x) + (instance.y - y) * (instance.y - y)
        return math.inf if math.isnan(square) else square

    # A tile map has no distance, and keeps its place.
    instances = iter(sorted([hit for hit in hits if not isinstance(hit, Handle)], key=squared_distance))
    return [hit if isinstance(hit, Handle) else next(instances) for hit in hits]
