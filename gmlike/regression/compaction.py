"""Making a trace's lines short for its file, and restoring them. Nothing is lost, and no other code sees short lines.

A short line leaves out a new instance's default values and the countdown of alarms, and has `edits` and `copies` in
place of large values. Variables that a watch names are written in full, so that any program can read them.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count
from operator import ne
from typing import TypeAlias

from gmlike.regression.detail import GLOBAL_DEFAULTS, GLOBALS, INSTANCE_DEFAULTS, Detail
from gmlike.regression.encoding import Json

_Entry: TypeAlias = dict[str, Json]
# An instance's id, or GLOBALS.
_Owner: TypeAlias = int | str

COMPACT = "compact"
_ALARM = "alarm"
_NO_ALARMS: list[Json] = INSTANCE_DEFAULTS[_ALARM]
# A value with no more parts than this is written whole.
_SMALL = 6
_PLAIN = frozenset({int, float, bool, str})
# What the keys must hold that a comparison looks into.
_TAG_TYPES: dict[int | str, type] = {"struct": dict, "instance": int}


class _Known:
    """What the writer and the reader both know from the lines so far."""

    def __init__(self, header: _Entry) -> None:
        self.named = {name for watch in header.get("watch") or () for name in watch.partition(":")[2].split(",")}
        self.instance_defaults = {name: it for name, it in INSTANCE_DEFAULTS.items() if name not in self.named}
        self.counts_down = _ALARM not in self.named and header.get("sampled") is None
        self.values: dict[_Owner, _Entry] = {}
        self.objects: dict[_Owner, str] = {}
        # What the alarms that are counting down should be in the next step.
        self.predicted: dict[_Owner, list[Json]] = {}

    def defaults(self, owner: _Owner) -> _Entry:
        return GLOBAL_DEFAULTS if owner == GLOBALS else self.instance_defaults

    def begin(self, line: _Entry) -> dict[_Owner, list[Json]]:
        """Forget the instances that are gone, and return this step's predictions."""
        predicted, self.predicted = self.predicted, {}
        for number in line.get("gone") or ():
            for table in (self.values, self.objects, predicted):
                table.pop(number, None)
        return predicted

    def learn(self, owner: _Owner, entry: _Entry) -> None:
        values, changes = self.values.setdefault(owner, {}), entry["vars"]
        if _ALARM in changes and self.counts_down and owner != GLOBALS:
            # An alarm that changed in this step goes on falling until it is -1.
            now, before = changes[_ALARM], values.get(_ALARM, _NO_ALARMS)
            if now != before and _are_alarms(now) and _are_alarms(before):
                after = [a - 1 if a != b and _is_whole(a) and a > -1 else a for a, b in zip(now, before, strict=True)]
                if after != now:
                    self.predicted[owner] = after
        values.update(changes)
        for name in entry.get("unset") or ():
            values.pop(name, None)
        if entry.get("object"):
            self.objects[owner] = entry["object"]


def _is_whole(value: Json) -> bool:
    return type(value) in (int, float) and value % 1 == 0


def _are_alarms(value: Json) -> bool:
    return isinstance(value, list) and len(value) == len(_NO_ALARMS)


def _by_id(entry: _Entry) -> int:
    return int(entry["id"])


class Compactor:
    """Shortens the lines of one trace, in order from its header. A trace of BASIC detail is left as it is."""

    def __init__(self) -> None:
        self._known: _Known | None = None
        # Where each large value was last written, by its `id`.
        self._holders: dict[int, tuple[_Owner, str]] = {}
        self._next_sweep = 0

    def compact(self, line: _Entry) -> _Entry:
        """A line as it goes in the file."""
        if "gmlike_trace" in line:
            self._known = _Known(line) if line.get("detail", Detail.BASIC) > Detail.BASIC else None
            return line | {COMPACT: True} if self._known else line
        if (known := self._known) is None:
            return line
        if not known.predicted and self._is_short(known, line):
            return line
        predicted, short, entries = known.begin(line), dict(line), []
        for entry in line.get("instances") or ():
            is_news = known.objects.get(number := entry["id"]) != entry.get("object")
            written = self._entry(known, number, entry, predicted.pop(number, None))
            if is_news or written["vars"] or len(written) > 3 or not entry["vars"]:
                entries.append(written)
        if predicted:
            # These alarms did not count down.
            for number, alarms in predicted.items():
                entries.append(self._entry(known, number, {"id": number, "object": known.objects[number]}, alarms))
            entries.sort(key=_by_id)
        if entries:
            short["instances"] = entries
        else:
            short.pop("instances", None)
        if line.get("globals"):
            short["globals"] = self._entry(known, GLOBALS, line["globals"], None)
        if len(self._holders) > self._next_sweep:
            self._sweep(known)
        return short

    @staticmethod
    def _is_short(known: _Known, line: _Entry) -> bool:
        """The fast path: learn a line that only gives known instances new plain values. False if it does more."""
        if "gone" in line or "globals" in line:
            return False
        entries = line.get("instances") or ()
        for entry in entries:
            if len(entry) != 3 or known.objects.get(entry["id"]) != entry.get("object", ""):
                return False
            if not _PLAIN.issuperset(map(type, entry["vars"].values())):
                return False
        for entry in entries:
            known.values[entry["id"]].update(entry["vars"])
        return True

    def _sweep(self, known: _Known) -> None:
        holders = self._holders.items()
        self._holders = {key: at for key, at in holders if id(known.values.get(at[0], {}).get(at[1])) == key}
        self._next_sweep = 2 * len(self._holders) + 100

    def _entry(self, known: _Known, owner: _Owner, entry: _Entry, predicted: list[Json] | None) -> _Entry:
        changes, before = entry.get("vars") or {}, known.values.get(owner)
        extra: _Entry = {}
        if before is None:
            before = known.defaults(owner)
            if changes.keys() >= before.keys():
                changes = {
                    name: value for name, value in changes.items() if name not in before or value != before[name]
                }
            else:
                before, extra["partial"] = {}, True
        elif predicted is not None:
            changes = {_ALARM: before[_ALARM], **changes}
            if changes[_ALARM] == predicted:
                del changes[_ALARM]
        written = {}
        for name, value in changes.items():
            if not isinstance(value, (list, dict)) or name in known.named:
                written[name] = value
            elif name == _ALARM and owner != GLOBALS and _are_alarms(value):
                written[name] = value[: max(compress(count(1), map(ne, value, _NO_ALARMS)), default=0)]
            elif _size(value, _SMALL) <= _SMALL:
                written[name] = value
            else:
                self._add_large(known, (owner, name), value, before.get(name), written, extra)
        if "unset" in extra:
            extra["unset"] += entry.get("unset") or ()
        known.learn(owner, entry if "vars" in entry else entry | {"vars": {}})
        return {**entry, "vars": written, **extra}

    def _add_large(
        self, known: _Known, at: tuple[_Owner, str], value: Json, old: Json, written: _Entry, extra: _Entry
    ) -> None:
        owner, name = at
        holder = self._holders.get(id(value))
        if holder and holder[0] != owner and known.values.get(holder[0], {}).get(holder[1]) is value:
            extra.setdefault("copies", {})[name] = list(holder)
            if type(old) in _PLAIN or (isinstance(old, dict) and "real" in old):
                # Otherwise a program that reads only `vars` and `unset` would keep the old value.
                extra.setdefault("unset", []).append(name)
            return
        self._holders[id(value)] = at
        edits = list(_edits(old, value, []))
        if edits and edits[0] == [[], value]:
            written[name] = value
        else:
            extra.setdefault("edits", {})[name] = edits


def _size(value: Json, limit: int) -> int:
    """How many numbers, strings and so on a value holds. Counting stops soon after the limit."""
    if not isinstance(value, (list, dict)):
        return 1
    total = 0
    for item in value.values() if isinstance(value, dict) else value:
        if (total := total + (_size(item, limit) or 1)) > limit:
            break
    return total


def _edits(old: Json, new: Json, path: list[int | str]) -> Iterator[list[Json]]:
    """`[path, value]` sets a part, `[path]` deletes a key, and `[path, start, count, items]` splices a list."""
    if isinstance(old, dict) and isinstance(new, dict) and (path[-1:] == ["struct"] or old.keys() & new.keys()):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [[*path, key], value]
            elif old[key] is not value and old[key] != value:
                yield from _edits(old[key], value, [*path, key])
        return
    if isinstance(old, list) and isinstance(new, list) and old and new:
        changed = list(compress(count(), map(ne, old, new)))
        if len(old) == len(new):
            edits = [edit for index in changed for edit in _edits(old[index], new[index], [*path, index])]
            # An edit takes about as much room as this many items.
            weight = len(edits) * (len(path) + 2)
            if _size(new, weight) > weight:
                yield from edits
                return
        else:
            shorter = min(len(old), len(new))
            start = changed[0] if changed else shorter
            kept = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shorter), shorter - start)
            if start or kept:
                yield [path, start, len(old) - kept - start, new[start : len(new) - kept]]
                return
    yield [path, new]


class Expander:
    """Restores the lines of one trace, in order. Edits that do not fit raise LookupError, TypeError or ValueError."""

    def __init__(self, header: _Entry) -> None:
        self._known = _Known(header)

    def expand(self, line: _Entry) -> _Entry:
        """A line as it was recorded."""
        known = self._known
        if len(line) == 1 and not known.predicted:
            return line
        predicted, full = known.begin(line), dict(line)
        entries = [self._entry(it["id"], it, predicted.pop(it["id"], None)) for it in line.get("instances") or ()]
        entries += [
            self._entry(it, {"id": it, "object": known.objects[it]}, alarms) for it, alarms in predicted.items()
        ]
        full.pop("instances", None)
        if changed := [entry for entry in entries if entry]:
            full["instances"] = sorted(changed, key=_by_id) if predicted else changed
        if line.get("globals") is not None:
            full["globals"] = self._entry(GLOBALS, line["globals"], None)
        return full

    def _entry(self, owner: _Owner, entry: _Entry, predicted: list[Json] | None) -> _Entry | None:
        """None for an entry that only says that an alarm has stopped counting, which is no change."""
        known, full = self._known, dict(entry)
        changes = full["vars"] = dict(entry.get("vars") or {})
        if (
            owner != GLOBALS
            and _ALARM not in known.named
            and isinstance(alarms := changes.get(_ALARM, predicted), list)
        ):
            changes[_ALARM] = alarms + _NO_ALARMS[len(alarms) :]
        is_partial = full.pop("partial", False)
        if (before := known.values.get(owner)) is None:
            before = {} if is_partial else known.defaults(owner)
            changes.update({name: value for name, value in before.items() if name not in changes})
        for name, (holder, variable) in (full.pop("copies", None) or {}).items():
            changes[name] = known.values[holder][variable]
            if unset := [other for other in full.pop("unset", None) or () if other != name]:
                full["unset"] = unset
        for name, edits in (full.pop("edits", None) or {}).items():
            changes[name] = _edited(before[name], edits)
        if predicted is not None and changes.get(_ALARM) == before.get(_ALARM):
            del changes[_ALARM]
            if not changes and "unset" not in full and full.get("object") == known.objects.get(owner):
                return None
        known.learn(owner, full)
        return full


def _edited(value: Json, edits: list[list[Json]]) -> Json:
    """A value after some edits. Only the containers on their paths are copied."""
    root = [value]
    copies: dict[int, Json] = {}
    for path, *change in edits:
        keys = [0, *path]
        last = keys.pop() if len(change) < 2 else None
        part: Json = root
        is_fields = False
        for key in keys:
            if id(part[key]) not in copies:
                part[key] = copy = dict(part[key]) if isinstance(part[key], dict) else list.copy(part[key])
                copies[id(copy)] = copy
            part, is_fields = part[key], key == "struct" and not is_fields
        if last is None:
            start, removed, items = change
            list.__setitem__(part, slice(start, start + removed), items)
        elif change:
            if not is_fields and not isinstance(change[0], _TAG_TYPES.get(last, object)):
                raise TypeError(last)
            part[last] = change[0]
        else:
            dict.pop(part, last)
    return root[0]
