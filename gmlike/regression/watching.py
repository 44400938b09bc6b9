"""Which variables a trace records, and which of them changed in a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import InputError, did_you_mean
from gmlike.regression.calls import CallLog, Drawing, encode_calls, encode_drawing, look_of
from gmlike.regression.contents import Contents
from gmlike.regression.detail import DRAWING, EFFECTS, MESSAGES, Detail
from gmlike.regression.detail import EVERY_OBJECT as EVERY_OBJECT
from gmlike.regression.detail import GLOBALS as GLOBALS
from gmlike.regression.encoding import Json, Numbered
from gmlike.regression.trackers import Selection, Tracker
from gmlike.regression.world_values import WORLD_VALUES
from gmlike.values import Struct, own_variables

_id_of = itemgetter("id")


class Watch(NamedTuple):
    """An object and which of its variables to record, by GML name. No variables means the default set."""

    object: str
    variables: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.object}:{','.join(self.variables)}" if self.variables else self.object


def parse_watch(text: str) -> Watch:
    """The watch that "OBJ:VAR,VAR" or "OBJ" asks for."""
    name, colon, rest = text.partition(":")
    watch = Watch(name.strip(), tuple(variable.strip() for variable in rest.split(",")) if colon else ())
    words = watch.object, *(variable.removeprefix("@") for variable in watch.variables)
    if not all(word.isascii() and word.isidentifier() for word in words):
        raise InputError(f"--watch takes an object and its variables' names, as in obj_player:x,y, not '{text}'")
    return watch


def names_variables_only(watches: Sequence[Watch]) -> bool:
    """Whether nothing is recorded by default, so that the level of detail makes no difference."""
    return bool(watches) and all(watch.variables for watch in watches)


def watches_world(watches: Sequence[Watch], detail: Detail) -> bool:
    """Whether all the globals are recorded, with the camera, sounds and effects."""
    return detail > Detail.BASIC and (not watches or Watch(GLOBALS) in watches or Watch(EVERY_OBJECT) in watches)


class Watcher:
    """Reads a World after each step, and reports what has changed since the step before.

    With `children` off, watching an object does not include the instances of its child objects.
    """

    def __init__(
        self, world: World, watches: Sequence[Watch], *, children: bool = True, detail: Detail = Detail.FULL
    ) -> None:
        self._world = world
        self._children = children
        self._detail = detail = Detail.BASIC if names_variables_only(watches) else detail
        self._contents = Contents(world, exact=detail == Detail.EXACT)
        self._watches = [self._resolve(watch) for watch in watches or [Watch(EVERY_OBJECT)]]
        self._objects = list(dict.fromkeys(watch.object for watch in self._watches if watch.object != GLOBALS))
        self._selections: dict[type[Instance], Selection] = {}
        self._trackers: dict[int, Tracker] = {}
        self._watches_world = watches_world(watches, detail)
        if self._watches_world:
            self._watches.append(Watch(GLOBALS))
        self._global_selection = self.selection_of(None)
        watches_globals = any(watch.object == GLOBALS for watch in self._watches)
        self._global_tracker = Tracker(self._global_selection, Struct, {}) if watches_globals else None
        self.calls = CallLog(world) if detail > Detail.BASIC else None
        self._messages: list[str] = []

    def listen(self) -> None:
        """Have the World report what is gone by the end of a step."""
        if self.calls:
            self._world.console.on_call = self.calls.add
        if self._detail == Detail.EXACT:
            self._world.console.output = self._messages.append

    def _resolve(self, watch: Watch) -> Watch:
        if name := next((name for name in watch.variables if name.startswith("@")), None):
            raise InputError(f"{name} cannot be watched by itself; it is recorded with --watch {watch.object}")
        objects = self._world.program.by_name
        if watch.object in objects:
            return watch._replace(object=objects[watch.object].__asset_name__)
        # A World made in Python learns of its objects only as they are used.
        if objects and watch.object not in (EVERY_OBJECT, GLOBALS):
            raise InputError(f"the game has no object '{watch.object}' to watch.{did_you_mean(watch.object, objects)}")
        return watch

    def selection_of(self, instance: Instance | None) -> Selection:
        """What is recorded of an instance, or else of the globals."""
        ancestry = instance.__blueprint__.names[: None if self._children else 1] if instance else ()
        watches = [it for it in self._watches if it.object in ((EVERY_OBJECT, *ancestry) if instance else (GLOBALS,))]
        named = (name for watch in watches for name in watch.variables)
        return Selection(named, any(not watch.variables for watch in watches), self._detail, self._contents)

    def _instances(self) -> Iterable[Instance]:
        roster, objects = self._world.roster, self._objects
        if EVERY_OBJECT in objects:
            return roster.active
        if len(objects) == 1 and self._children:
            return roster.members.get(objects[0], ())
        found = dict.fromkeys(instance for name in objects for instance in roster.members.get(name, ()))
        return found if self._children else [instance for instance in found if instance.__asset_name__ in objects]

    def add_changes(self, line: dict[str, Json]) -> None:
        """Add `instances`, `gone` and `globals` to a trace line. Empty ones are omitted."""
        trackers, entries, count = self._trackers, [], 0
        drawings, effects = {}, []
        if calls := self.calls:
            drawings, effects = calls.take_drawings(), calls.take_effects()
            self._contents.expire()
        for instance in self._instances():
            count += 1
            tracker = trackers.get(number := instance.__id__)
            is_new = tracker is None or tracker.kind is not instance.__class__
            if tracker is None or is_new:
                tracker = trackers[number] = self._new_tracker(instance, tracker)
            if (is_idle := tracker.is_idle(instance)) and not tracker.drawn and instance not in drawings:
                continue
            changed: dict[str, Json] = {}
            unset = [] if is_idle else tracker.update(instance, changed)
            if tracker.selection.is_full and (is_new or tracker.drawn or instance in drawings):
                self._add_drawing(tracker, drawings.get(instance), instance, changed)
            if changed or unset or is_new:
                entry = {"id": number, "object": instance.__asset_name__, "vars": changed}
                if unset:
                    entry["unset"] = unset
                entries.append(Numbered(entry).with_number(instance.__gml_id__) if is_new else entry)
        if entries:
            line["instances"] = sorted(entries, key=_id_of) if len(entries) > 1 else entries
        if count != len(trackers):
            line["gone"] = sorted(trackers.keys() - {instance.__id__ for instance in self._instances()})
            for number in line["gone"]:
                del trackers[number]
        if tracker := self._global_tracker:
            unset = tracker.update(self._world.globals, changed := {})
            if self._watches_world:
                for name, read in WORLD_VALUES.items():
                    tracker.note(name, read(self._world), changed)
                self._add_drawing(tracker, drawings.get(None), None, changed)
                tracker.note(EFFECTS, encode_calls(effects, exact=self._detail == Detail.EXACT), changed)
            if self._detail == Detail.EXACT:
                tracker.note(MESSAGES, self._messages.copy(), changed)
                self._messages.clear()
            if changed or unset:
                line["globals"] = {"vars": changed, "unset": unset} if unset else {"vars": changed}

    def add_sounds(self, line: dict[str, Json]) -> None:
        """Add `sounds` to a trace line, if there were any."""
        if self.calls and (sounds := self.calls.take_sounds()) and self._watches_world:
            line["sounds"] = encode_calls(sounds, exact=self._detail == Detail.EXACT)

    def _add_drawing(
        self, tracker: Tracker, drawing: Drawing | None, instance: Instance | None, changed: dict[str, Json]
    ) -> None:
        look = look_of(instance) if instance and drawing else None
        if (drawn := drawing and (drawing, look)) != tracker.drawn or DRAWING not in tracker.recorded or not drawn:
            tracker.drawn = drawn
            tracker.note(DRAWING, encode_drawing(drawing or {}, look, exact=self._detail == Detail.EXACT), changed)

    def _new_tracker(self, instance: Instance, before: Tracker | None) -> Tracker:
        kind = type(instance)
        if (selection := self._selections.get(kind)) is None:
            selection = self._selections[kind] = self.selection_of(instance)
        # After `instance_change`, whoever reads the trace still has the instance's old variables.
        return Tracker(selection, kind, before.recorded if before else {})

    def probable_typos(self) -> Iterator[str]:
        """A message for each watched variable that never existed, which is probably a typo."""
        seen = {name for each in (self._global_selection, *self._selections.values()) for name in each.seen}
        for watch in self._watches:
            for name in watch.variables:
                if name not in seen:
                    scopes = [self._world.globals] if watch.object == GLOBALS else self._instances()
                    known = {*Instance.__built_in__, *(own for scope in scopes for own in own_variables(scope))}
                    yield f"watch: {watch.object} never had a variable '{name}'.{did_you_mean(name, known)}"
