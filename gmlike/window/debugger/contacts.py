"""What each instance touched in a step, by the game's own collision events and queries, and so which collider is B."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from gmlike.assets import Event, EventType
from gmlike.engine.collisions.boxes import body_of, box_of, outline_of
from gmlike.engine.collisions.search import first_collision_among
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.errors import GmlikeError
from gmlike.geometry.tiles import tile_meets_body
from gmlike.window.debugger.colliders import Collider, Target, area_of, gaps, separation, side_of, tiles_around
from gmlike.window.debugger.selection import in_room
from gmlike.window.debugger.step_log import StepLog

# A point, line or area that hits something this many pixels from its caller is a sensor. Further off, it is sight.
SENSOR_REACH = 4
Reason = Literal["pinned", "found", "collided", "hit", "hit A", "touching", "asked about", "nearest"]
# Something that holds in a step goes on from the step before if their keys have any part in common.
Key: TypeAlias = tuple[Hashable, ...]
Contacts: TypeAlias = dict[Key, Collider]


class Partner(NamedTuple):
    """B, and why it was chosen."""

    collider: Collider
    reason: Reason


class _Hit(NamedTuple):
    """Something that an instance met, with both where they were then."""

    own: Collider
    other: Collider
    reason: Reason
    is_touch: bool = True

    @property
    def side(self) -> str:
        return side_of(self.own.area, self.other.area)

    def rank(self) -> tuple[object, ...]:
        """Least for the one that tells most. The floor is touched all the time, so it tells little."""
        importance = self.reason != "collided", not self.other.is_gone, not self.is_touch, self.side == "below"
        return *importance, separation(self.own.area, self.other.area)


def _hits(log: StepLog) -> Iterator[_Hit]:
    for causes in log.cause_log.causes.values():
        yield from (_Hit(cause.own, cause.other, "collided") for cause in causes if cause.own and cause.other)
    for query in log.queries:
        for found in query.found:
            if (asker := query.asker) and found.source is not asker.source:
                is_touch = query.shape == "mask" or separation(asker.area, found.area)[0] <= SENSOR_REACH
                yield _Hit(asker, found, "hit", is_touch)
                if found.instance and is_touch:
                    yield _Hit(found, asker, "hit A")


def contacts_in(log: StepLog) -> dict[int, Contacts]:
    """A step's contacts, by instance id. Going along a row of one object's blocks is one contact, and not many."""
    contacts: defaultdict[int, Contacts] = defaultdict(dict)
    for hit in _hits(log):
        if hit.is_touch and (instance := hit.own.instance):
            other = hit.other
            # Each thing that the contact destroys is a contact of its own.
            key = (str(other),) if other.is_gone else (str(other), (other.name, hit.side))
            contacts[instance.__id__].setdefault(key, other)
    return contacts


def begun(before: Iterable[Key], now: Iterable[Key]) -> list[Key]:
    """The keys of what began in a step."""
    known = {part for key in before for part in key}
    return [key for key in now if known.isdisjoint(key)]


def partner_of(a: Instance, log: StepLog | None) -> Partner | None:
    """What A collided with or hit; or else the nearest thing that it asks about; or else the nearest instance."""
    best = min((hit for hit in (_hits(log) if log else ()) if hit.own.source is a), key=_Hit.rank, default=None)
    if best and best.is_touch:
        return as_it_is(Partner(best.other, best.reason))
    if not a.__active__:
        # What is in the room now may have come after it.
        return Partner(best.other, best.reason) if best else None
    area = area_of(a)
    targets = tuple({id(it): it for query in (log.queries_of(a) if log else ()) for it in query.targets}.values())
    nearby = [*_candidates(a, (*targets, *event_targets(a))), *([Partner(best.other, best.reason)] if best else [])]
    # On a tie, a hit says more than a question.
    nearest = min(reversed(nearby), key=lambda each: separation(area, each.collider.area), default=None)
    return nearest and as_it_is(nearest)


def as_it_is(partner: Partner) -> Partner:
    """The same partner at its present position, if it still has one."""
    other = partner.collider
    return partner._replace(collider=Collider.of(other.instance)) if other.instance and not other.is_gone else partner


def event_targets(a: Instance) -> set[str]:
    """The objects that A has a collision event for, and those that have one for A."""
    roster = a.world.roster
    events = [Event(EventType.COLLISION, name) for name in a.__blueprint__.names]
    own = {str(event.number) for event in a.__blueprint__.handlers if event.type == EventType.COLLISION}
    return own | {each.names[0] for each in roster.blueprints.values() if any(map(each.handlers.get, events))}


def _candidates(a: Instance, targets: tuple[Target, ...]) -> Iterator[Partner]:
    area = area_of(a)
    for other in in_room(a.world):
        if other is not a and outline_of(other):
            if (collider := Collider.of(other)).is_among(targets):
                yield Partner(collider, "asked about")
            elif not targets:
                yield Partner(collider, "nearest")
            elif other.solid and not separation(area, collider.area)[0]:
                yield Partner(collider, "touching")
    for target in targets:
        if isinstance(target, Tilemap):
            yield from (Partner(tile, "asked about") for tile in tiles_around(target, area))


def collides(a: Instance, other: Collider) -> bool | None:
    """What `place_meeting` would say of the two where they are. None if a mask cannot be made."""
    with suppress(GmlikeError, ArithmeticError, ValueError):
        if not (outline := outline_of(a)):
            return False
        if isinstance(other.source, Instance):
            return first_collision_among(a, outline, box_of(a), a.x, a.y, (other.source,)) is not None
        tileset, body = other.source.tileset, body_of(a)
        if not (body and tileset and (tileset.sprite_is_exported or other.source.collision_sprite)):
            # Only a game's own lookups can meet such a tile, and they know no mask.
            return max(gaps(area_of(a), other.area)) < 0
        tiles = other.source.tiles_in(a.world, body.box, exact=True)
        return any(tile.box == other.area and tile_meets_body(tile, body) for tile in tiles)
    return None
