"""Leaving variables and objects out of a comparison, by removing them from both the trace and its replay."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields

from gmlike.errors import InputError, did_you_mean
from gmlike.regression.encoding import Json
from gmlike.regression.maintenance.families import Families
from gmlike.regression.maintenance.rewriting import trace_of
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line
from gmlike.regression.replay import Replay
from gmlike.regression.watching import EVERY_OBJECT, GLOBALS, Watch, parse_watch, watches_world

# The name by which a line's `sounds` are ignored, as if they were a global variable.
_SOUNDS = "@sounds"


def _parse(text: str) -> list[Watch]:
    """One entry for each variable, or one with none for a whole object."""
    try:
        watch = parse_watch(text)
    except InputError:
        raise InputError(f"--ignore takes OBJ:VAR,VAR or OBJ, as in obj_player:timer, not '{text}'") from None
    return [Watch(watch.object, (name,)) for name in watch.variables] or [watch]


class Ignorer:
    """Applies `--ignore` options to traces."""

    def __init__(self, options: Sequence[str] = ()) -> None:
        self._entries = list(dict.fromkeys(entry for text in options for entry in _parse(text)))
        self._used: set[Watch] = set()
        # The variables that the traces had under each name that stands for an object, for hints.
        self._seen: dict[str, set[str]] = {}

    def apply(self, trace: Trace, families: Families) -> Ignored:
        """What to leave out when comparing this trace."""
        for name, variables in trace.variables.items() if self._entries else ():
            for scope in families.of(name):
                self._seen.setdefault(scope, set()).update(variables)
        if trace.watches is not None and watches_world(trace.watches, trace.detail):
            self._seen.setdefault(GLOBALS, set()).add(_SOUNDS)
        watched = {watch.object for watch in trace.watches or ()}
        for entry in self._entries:
            is_recorded = entry.object in self._seen and self._seen[entry.object].issuperset(entry.variables)
            # An object that no trace has may have been added to the game, or deleted and still be watched.
            is_object = not entry.variables and entry.object not in (EVERY_OBJECT, GLOBALS)
            if is_recorded or (is_object and (entry.object in watched or families.has(entry.object))):
                self._used.add(entry)
        return Ignored(self._entries, families)

    def require_all_used(self) -> None:
        """Raise InputError for an option that matched nothing in any trace."""
        for entry in self._entries:
            if entry not in self._used:
                raise InputError(f"--ignore {entry}: {self._why_unused(entry)}")

    def _why_unused(self, entry: Watch) -> str:
        if entry.object in self._seen:
            (name,) = entry.variables
            hint = did_you_mean(name, self._seen[entry.object])
            return f"no trace has '{name}' as a variable of {entry.object}.{hint}"
        if entry.object == GLOBALS:
            return "no trace has any global variable"
        owners = [scope for scope in (GLOBALS, EVERY_OBJECT) if entry.object in self._seen.get(scope, ())]
        hint = f" For the variable, use --ignore {owners[0]}:{entry.object}" if owners else ""
        return f"no trace has an object '{entry.object}'.{hint or did_you_mean(entry.object, self._seen)}"


class Ignored:
    """The variables and whole objects that are not compared in one game."""

    def __init__(self, entries: Sequence[Watch], families: Families) -> None:
        self._entries, self.families = entries, families
        self._by_object: dict[str, tuple[bool, frozenset[str]]] = {}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __str__(self) -> str:
        return ", ".join(map(str, self._entries))

    def _of(self, name: str) -> tuple[bool, frozenset[str]]:
        """Whether an object is ignored whole, and which of its variables are."""
        if name not in self._by_object:
            entries = [entry for entry in self._entries if entry.object in self.families.of(name)]
            variables = frozenset(variable for entry in entries for variable in entry.variables)
            self._by_object[name] = any(not entry.variables for entry in entries), variables
        return self._by_object[name]

    def covers(self, name: str, variable: str = "") -> bool:
        """Whether a variable of an object, or the whole object, is ignored."""
        is_whole, variables = self._of(name)
        return is_whole or variable in variables

    def watches(self, watches: Sequence[Watch]) -> Sequence[Watch]:
        """A watch list without the ignored objects that the game no longer has, which cannot be watched."""
        kept = [watch for watch in watches if not self.covers(watch.object) or self.families.has(watch.object)]
        if watches and not kept:
            raise InputError(f"nothing was compared: --ignore {self} leaves nothing to watch")
        return kept

    def without(self, trace: Trace, replay: Replay) -> tuple[Trace, Replay]:
        """A trace and its replay, without what is ignored."""
        if not self:
            return trace, replay
        settings = {each.name: getattr(replay, each.name) for each in fields(Replay) if each.init}
        return trace_of(trace, trace.header.value, self.lines(trace.lines())), _Filtered(**settings, ignored=self)

    def lines(self, lines: Iterable[Line]) -> Iterator[Line]:
        """A run's lines, without what is ignored."""
        objects: dict[int, str] = {}
        # Ignored variables too, since `instance_change` may turn them into ones that are compared.
        values: dict[int, dict[str, Json]] = {}
        for line in lines:
            gone = [number for number in line.get("gone") or () if not self.covers(objects[number])]
            for number in line.get("gone") or ():
                del objects[number], values[number]
            entries = []
            for entry in line.get("instances") or ():
                number = entry["id"]
                before = objects.get(number)
                name = objects[number] = entry.get("object") or objects[number]
                own = values.setdefault(number, {})
                own.update(entry.get("vars") or {})
                for variable in entry.get("unset") or ():
                    own.pop(variable, None)
                if self.covers(name):
                    gone += [number] if before and not self.covers(before) else []
                elif before in (None, name):
                    entries.append(self._entry(entry, name, entry.get("vars") or {}))
                else:
                    # After `instance_change`, other variables may be ignored than before.
                    entries.append(self._entry(entry, name, own))
                    entries[-1]["unset"] = [*(entry.get("unset") or ()), *sorted(self._of(name)[1])]
            kept: Line = {"instances": entries, "gone": gone, "globals": None}
            if (entry := line.get("globals")) and not self.covers(GLOBALS):
                kept["globals"] = self._entry(entry, GLOBALS, entry.get("vars") or {})
            if self.covers(GLOBALS, _SOUNDS):
                kept["sounds"] = None
            yield {key: value for key, value in (line | kept).items() if value or key not in kept}

    def _entry(self, entry: dict[str, Json], name: str, values: dict[str, Json]) -> dict[str, Json]:
        # A replay's entry has attributes too.
        entry = copy.copy(entry)
        entry["vars"] = {variable: value for variable, value in values.items() if not self.covers(name, variable)}
        return entry


@dataclass
class _Filtered(Replay):
    ignored: Ignored = field(kw_only=True)

    def lines(self) -> Iterator[Line]:
        return self.ignored.lines(super().lines())
