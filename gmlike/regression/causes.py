"""Why a trace differs when it is replayed as another GameMaker, or in another order.

Both searches replay the run as a mixture of the recorded settings and the chosen ones. They bisect until two mixtures
that are one rule or one swap apart give different verdicts, so what they name is a cause and not a guess.
"""

from __future__ import annotations

import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from gmlike.assets import Event, EventType
from gmlike.engine.events.order import EventOrder
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.instance import Instance
from gmlike.engine.population.roster import Roster
from gmlike.engine.world import World
from gmlike.profile import Profile
from gmlike.regression.older_traces import replaying_silently
from gmlike.regression.reader import Trace
from gmlike.regression.replay import Replay
from gmlike.regression.verdicts import Verdict, compare

# The rules that only say how an order is carried out.
_ORDER_RULES = ("order", "room_start_depth_sign")


def _as_recorded(trace: Trace, replay: Replay) -> Profile:
    """The replay's profile, with the version and the order of the trace, or else of the game."""
    own, header = replay.setup.game.profile, trace.setup.profile
    names = "gamemaker", "order", "truncate_repeat"
    return replace(replay.setup.chosen_profile(), **{name: header.get(name, getattr(own, name)) for name in names})


def _plays_alike(first: Profile, second: Profile) -> bool:
    return first.event_order == second.event_order and vars(first.rules) == vars(second.rules)


def note_unchanged(trace: Trace, replay: Replay) -> list[str]:
    """A warning for a run with --order or --gamemaker that tried nothing new, and whose pass would mislead."""
    recorded = _as_recorded(trace, replay)
    # An earlier gmlike had other defaults, so a trace that does not give its order may have had any.
    if "order" not in trace.setup.profile or not _plays_alike(recorded, replay.setup.chosen_profile()):
        return []
    return [f"nothing else was tried: the trace has the same rules and the same order, {recorded.event_order}"]


def explain_change(trace: Trace, replay: Replay, verdict: Verdict) -> list[str]:
    """Notes on the cause of a difference, if the replay has another version or order than the trace."""
    if not verdict.comparison.differences:
        return []
    recorded, chosen = _as_recorded(trace, replay), replay.setup.chosen_profile()
    if _plays_alike(recorded, chosen):
        return []
    with replaying_silently(verdict.maths):
        search = _Search(trace, replace(replay, steps=verdict.comparison.step), verdict.comparison.tolerance)
        if search.differs(recorded):
            return ["it differs by then with the recorded version and order too, so they are not the only cause"]
        return search.explain(recorded, chosen)


def _first(high: int, differs: Callable[[int], bool]) -> int:
    """A number for which `differs` holds, though not for the one before. It must hold for `high` and not for 0."""
    return bisect.bisect_left(range(high), True, 1, key=differs)


@dataclass(frozen=True)
class _Round:
    """One event going round the instances, in a step in which the two orders disagree. Instances are in words."""

    step: int
    event: Event
    recorded: list[str]
    chosen: list[str]


@not_game_state
class _MixedOrder(EventOrder):
    """The chosen order for the first `whole` rounds that differ, `swaps` towards it in the next, then the recorded."""

    def __init__(self, world: World, recorded: Profile, chosen: Profile, whole: float, swaps: int) -> None:
        super().__init__(world.profile)
        self._world, self._orders = world, (EventOrder(recorded), EventOrder(chosen))
        self._whole, self._swaps = whole, swaps
        self.rounds = 0
        self.split_round: _Round | None = None

    def turns(self, roster: Roster, event: Event) -> list[Instance]:
        return self.arrange(roster.listeners[event], event)

    def arrange(self, instances: Iterable[Instance], event: Event) -> list[Instance]:
        listed = list(instances)
        recorded, chosen = (order.arrange(listed, event) for order in self._orders)
        if recorded == chosen:
            return recorded
        self.rounds += 1
        if self.rounds != self._whole + 1:
            return chosen if self.rounds <= self._whole else recorded
        names = ([f"{each.__asset_name__} (instance {each.__id__})" for each in order] for order in (recorded, chosen))
        self.split_round = _Round(self._world.clock.step, event, *names)
        return _part_way(recorded, chosen, self._swaps)


def _part_way(start: list[Any], end: list[Any], progress: int) -> list[Any]:
    """A list on the way from one order to another. Each unit of progress swaps two neighbours, or nothing.

    The items of `end` move forward to their places in turn, and each takes `len(end)` units.
    """
    done, distance = divmod(progress, len(end))
    placed = set(end[:done])
    rest = [item for item in start if item not in placed]
    if rest:
        place = rest.index(end[done])
        rest.insert(max(place - distance, 0), rest.pop(place))
    return end[:done] + rest


class _Search:
    def __init__(self, trace: Trace, replay: Replay, tolerance: float) -> None:
        self._trace, self._replay, self._tolerance = trace, replay, tolerance

    def differs(self, profile: Profile, adjust: Callable[[World], None] | None = None) -> bool:
        replay = replace(self._replay, profile=profile, adjust=adjust)
        return bool(compare(self._trace, replay, tolerance=self._tolerance).differences)

    def explain(self, recorded: Profile, chosen: Profile) -> list[str]:
        then, now = vars(recorded.rules), vars(chosen.rules)
        changed = [name for name in now if now[name] != then[name] and name not in _ORDER_RULES]

        def mixture(count: int) -> Profile:
            """The recorded profile, with the first `count` of the changed rules."""
            return replace(recorded, rule_changes=tuple((name, now[name]) for name in changed[:count]))

        if changed and self.differs(mixture(len(changed))):
            rule = changed[_first(len(changed), lambda count: self.differs(mixture(count))) - 1]
            change = "holds now, but did not when recorded" if now[rule] else "held when recorded, but does not now"
            return [f"the cause is the rule {rule}, which {change}; see docs/versions.md"]
        return self._explain_order(mixture(len(changed)), chosen)

    def _explain_order(self, recorded: Profile, chosen: Profile) -> list[str]:
        orders: list[_MixedOrder] = []

        def differs(whole: float, swaps: int = 0) -> bool:
            def adjust(world: World) -> None:
                world.events.order = order = _MixedOrder(world, recorded, chosen, whole, swaps)
                orders[:] = [order]

            return self.differs(recorded, adjust)

        if not differs(float("inf")):
            return []
        whole = _first(orders[0].rounds, differs) - 1
        differs(whole)
        split = orders[0].split_round
        assert split is not None
        swaps = _first(len(split.chosen) * len(split.recorded), lambda swaps: differs(whole, swaps))
        before, after = (_part_way(split.recorded, split.chosen, count) for count in (swaps - 1, swaps))
        first, second = next(pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
        event = "alarms" if split.event.type == EventType.ALARM else f"{split.event.name} event"
        return [
            f"the order matters in step {split.step}: {first} ran its {event} before {second} when recorded, "
            "and now runs after it"
        ]
