"""Finds the step in which something begins: a contact, an overlap with a solid, or a GML condition."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Hashable, Mapping
from enum import Enum
from typing import NamedTuple, Protocol

from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.values import truthy
from gmlike.window.debugger.colliders import EVERYTHING, SOLIDS, Collider, Target, area_of, separation, tiles_around
from gmlike.window.debugger.contacts import Key, begun, collides, contacts_in, event_targets
from gmlike.window.debugger.query_log import PUSHES, TILE_LOOKUPS, Query
from gmlike.window.debugger.selection import Selection, in_room
from gmlike.window.debugger.step_log import StepLog
from gmlike.window.debugger.timeline import Timeline

# How far a search plays on past the known input, in seconds of game time.
MAX_NEW_SECONDS = 30
_SOLID_NAME = re.compile("wall|solid|ground|floor|block", re.IGNORECASE)


class Finding(NamedTuple):
    """Something that holds in a step, and what A meets in it."""

    description: str
    collider: Collider | None = None


Findings = Mapping[Key, Finding]


class Sought(Enum):
    """What to search for. Its value is its button's label."""

    CONTACT = "Contact"
    SOLID = "Inside a solid"
    CONDITION = "Condition"


class Test(Protocol):
    """Says what holds for A after a step."""

    needs_log: bool

    @property
    def wanted(self) -> str:
        """What is sought, to follow "No" in a sentence."""

    def __call__(self, world: World, a: Instance | None, log: StepLog | None) -> Findings: ...


class ContactTest:
    """Finds the collision events and query hits that begin a contact."""

    wanted, needs_log = "new contact", True

    def __call__(self, world: World, a: Instance | None, log: StepLog | None) -> Findings:
        if a is None or log is None:
            return {}
        contacts = contacts_in(log).get(a.__id__, {})
        return {key: Finding(f"{a.__asset_name__} meets {it}", it) for key, it in contacts.items()}


class SolidTest:
    """Most games never set `solid`, so what A tests before it moves counts too, as does what is named like a wall."""

    wanted, needs_log = "new overlap with a solid", True

    def __init__(self) -> None:
        self._obstacles: dict[Hashable, Target] = {SOLIDS: SOLIDS}

    def __call__(self, world: World, a: Instance | None, log: StepLog | None) -> Findings:
        if a is None or not a.__active__:
            return {}
        # A collision event with what is not solid is meant to run while the two overlap.
        passable = EVERYTHING, *event_targets(a)
        for query in filter(_looks_for_obstacles, log.queries_of(a) if log else ()):
            self._obstacles |= {it if isinstance(it, str) else id(it): it for it in query.targets if it not in passable}
        named = [name for name in world.roster.members if _SOLID_NAME.search(name) and "back" not in name.lower()]
        targets, area = (*self._obstacles.values(), *named), area_of(a)
        near = [Collider.of(each) for each in in_room(world) if each is not a]
        for tilemap in targets:
            if isinstance(tilemap, Tilemap) and any(tilemap is each for each in world.layers.elements.values()):
                near += tiles_around(tilemap, area)
        inside = (it for it in near if not separation(area, it.area)[0] and it.is_among(targets) and collides(a, it))
        return {(it.name,): Finding(f"{a.__asset_name__} is inside {it}", it) for it in inside}


def _looks_for_obstacles(query: Query) -> bool:
    return any(query.offset) or query.function in PUSHES or query.function in TILE_LOOKUPS


class ConditionTest:
    """A step in which the condition cannot be worked out, as before its variable is set, counts as false."""

    needs_log = False

    def __init__(self, text: str, evaluate: Callable[[World, Instance | None], object]) -> None:
        self._text, self._evaluate = text, evaluate
        self._error, self._has_worked = "", False

    @property
    def wanted(self) -> str:
        """With the reason, if it failed in every step."""
        problem = "" if self._has_worked else f" (it always fails: {self._error})"
        return f"step in which {self._text} becomes true{problem}"

    def __call__(self, world: World, a: Instance | None, log: StepLog | None) -> Findings:
        try:
            holds = truthy(self._evaluate(world, a))
        except GameError as error:
            self._error = error.message.removesuffix(".")
            return {}
        self._has_worked = True
        return {(True,): Finding(f"{self._text} is true")} if holds else {}


class Found(NamedTuple):
    """A step, and what began in it."""

    step: int
    description: str
    # A replay may make the instances anew, so what A met is looked up again by these. None if it met nothing.
    test: Test | None
    key: Key

    def collider(self, a: Instance, log: StepLog | None) -> Collider | None:
        """What A met, in a World that is at the step."""
        finding = self.test(a.world, a, log).get(self.key) if self.test else None
        return finding.collider if finding else None


class Search:
    """Its generators yield their progress. `play(logs)` plays a step, and returns False if that failed."""

    def __init__(self, timeline: Timeline, test: Test, selection: Selection, play: Callable[[bool], bool]) -> None:
        self._timeline, self._session, self._test = timeline, timeline.session, test
        self._selection, self._play = selection, play
        # Something that holds where the search starts. What the test learns here applies to earlier steps too.
        self.at_start = next((each.description for each in (self._findings() or {}).values()), "")

    def _findings(self, was: Instance | None = None) -> Findings | None:
        """What holds now; None if that is not known. `was` is A as the step began, which the step may have removed."""
        world, log = self._session.world, self._timeline.log
        if self._test.needs_log and log is None and self._session.played:
            return None
        return self._test(world, was or self._selection.chosen(world, log), log)

    def _found(self, findings: Findings, key: Key) -> Found:
        description, collider = findings[key]
        return Found(self._session.played, description, self._test if collider else None, key)

    def _scan(self, last: int, *, stops_at_first: bool) -> Generator[str, None, Found | None]:
        session, before, found = self._session, self._findings(), None
        if before and not session.played and not stops_at_first:
            found = self._found(before, next(iter(before)))
        while session.played < last and not session.over:
            was = self._selection.chosen(session.world)
            if not self._play(self._test.needs_log):
                break
            now = self._findings(was) or {}
            if before is not None and (new := begun(before, now)):
                found = self._found(now, new[0])
                if stops_at_first:
                    break
            before = now
            yield f"Searching: step {session.played}"
        return found

    def forward(self, last: int) -> Generator[str, None, Found | None]:
        """The first step after this one, up to `last`, in which something begins."""
        return self._scan(last, stops_at_first=True)

    def backward(self) -> Generator[str, None, Found | None]:
        """The last step before this one in which something began. It scans from one keyframe after another."""
        last = self._session.played - 1
        while last >= 0:
            self._timeline.restore_before(last - 1)
            first = self._session.played
            found = yield from self._scan(last, stops_at_first=False)
            if found or not first or self._timeline.is_stale:
                return found
            # The step after a keyframe has no log of the step before to compare with, so the next scan includes it.
            last = first + 1
        return None
