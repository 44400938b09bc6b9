"""Giving a trace the new names of its game's variables, objects and other assets. Strings are never changed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from gmlike.errors import InputError, did_you_mean
from gmlike.regression.encoding import Json
from gmlike.regression.maintenance.families import Families
from gmlike.regression.maintenance.rewriting import trace_of
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line
from gmlike.regression.scenes import Verb
from gmlike.regression.watching import EVERY_OBJECT, GLOBALS, Watch

_NAME = r"\s*(?:([A-Za-z_]\w*)\s*:\s*)?([A-Za-z_]\w*)\s*"
_OPTION = re.compile(f"{_NAME}={_NAME}", re.ASCII)
_CONTAINERS = frozenset({list, dict})


class Rename(NamedTuple):
    """One renaming. With a `scope`, it is of a variable of that object, `all` or `global`; else of anything."""

    scope: str | None
    old: str
    new: str


def _parse(options: Sequence[str]) -> dict[Rename, str]:
    """Each renaming, with the option as it was written. Scopes have their new names."""
    parts = []
    for text in options:
        if not (match := _OPTION.fullmatch(text)) or (match[3] and not match[1]):
            raise InputError(f"--rename takes OLD=NEW or OBJ:OLD=NEW, as in obj_player:hsp=x_speed, not '{text}'")
        parts.append((text, *match.groups()))
    plain = {old: new for _, scope, old, _, new in parts if not scope}
    renames: dict[Rename, str] = {}
    for text, scope, old, new_scope, new in parts:
        rename = Rename(plain.get(scope, scope), old, new)
        if new_scope not in (None, scope, rename.scope):
            advice = f"If the object has been renamed, add --rename {scope}={new_scope}"
            raise InputError(f"--rename {text}: a variable cannot move to another object. {advice}")
        if old == new and new_scope in (None, scope):
            raise InputError(f"--rename {text}: the two names are the same")
        if not scope and {old, new} & {EVERY_OBJECT, GLOBALS}:
            raise InputError(f"--rename {text}: '{EVERY_OBJECT}' and '{GLOBALS}' are keywords, not names")
        if other := next((it for it in renames if it[:2] == rename[:2] and it != rename), None):
            raise InputError(f"--rename {text}: --rename {renames[other]} gives {old} another name")
        renames[rename] = text
    return renames


class Renamer:
    """Applies `--rename` options to traces. They all apply at once, so two names can be swapped."""

    def __init__(self, options: Sequence[str] = ()) -> None:
        self._options = _parse(options)
        self._renames = {(rename.scope, rename.old): rename for rename in self._options}
        self._used: set[Rename] = set()
        # Every name that the traces had, for hints.
        self._seen: set[str] = set()

    def apply(self, trace: Trace, families: Families) -> tuple[Trace, list[str]]:
        """The trace with the new names, and the options that changed it."""
        if not self._options:
            return trace, []
        rewriter = _Rewriter(self._renames, families, self._seen)
        header = rewriter.header(trace)
        renamed = trace_of(trace, header, map(rewriter.line, trace.lines()))
        self._used |= rewriter.used
        used = [text for rename, text in self._options.items() if rename in rewriter.used]
        return renamed if used else trace, used

    def require_all_used(self) -> None:
        """Raise InputError for an option that matched nothing in any trace."""
        for rename, text in self._options.items():
            if rename not in self._used:
                raise InputError(f"--rename {text}: {self._why_unused(rename)}")

    def _why_unused(self, rename: Rename) -> str:
        scope, old, new = rename
        if scope not in (None, EVERY_OBJECT, GLOBALS, *self._seen, *(it.new for it in self._used)):
            return f"no trace has an object '{scope}'.{did_you_mean(scope or '', self._seen)}"
        if old in self._seen:
            return f"no trace has '{old}' as a variable of {scope}. To rename it everywhere, use --rename {old}={new}"
        hint = f" There is a '{new}' already; the old name comes first." if new in self._seen else ""
        return f"no trace has the name '{old}'.{hint or did_you_mean(old, self._seen)}"


class _Rewriter:
    """Renames within one trace. Scopes are objects' new names, since the game knows only those."""

    def __init__(self, renames: Mapping[tuple[str | None, str], Rename], families: Families, seen: set[str]) -> None:
        self._renames, self._families, self._seen = renames, families, seen
        self.used: set[Rename] = set()
        self._objects: dict[int, str] = {}

    def _name(self, old: str, scope: str | None = None) -> str:
        """The new name of an asset or a struct's field, or of a variable in a scope. The narrowest option wins."""
        self._seen.add(old)
        for each in (*(self._families.of(scope) if scope else ()), None):
            if rename := self._renames.get((each, old)):
                self.used.add(rename)
                return rename.new
        return old

    def _distinct(self, names: Iterable[str], scope: str | None = None) -> list[str]:
        """The new names of things that must stay apart, or one's values would replace the other's."""
        olds: dict[str, str] = {}
        for old in names:
            if olds.setdefault(new := self._name(old, scope), old) != old:
                whose = f" of {scope}" if scope else ""
                raise InputError(f"--rename would give both {olds[new]} and {old}{whose} the name {new}")
        return list(olds)

    def header(self, trace: Trace) -> Line:
        header = dict(trace.header.value)
        objects = dict(zip(self._distinct(trace.variables), trace.variables.values(), strict=True))
        for scope, variables in objects.items():
            self._distinct(variables, scope)
        if trace.setup.room is not None:
            header["room"] = self._name(trace.setup.room)
        if trace.watches is not None:
            watches = (new for watch in trace.watches for new in self._watches(watch, objects))
            header["watch"] = [*dict.fromkeys(map(str, watches))]
        return header

    def _watches(self, watch: Watch, objects: Mapping[str, Iterable[str]]) -> Iterator[Watch]:
        """A watch, and another for each child object in which a watched variable now has a name of its own."""
        scope = self._name(watch.object)
        children = [name for name in objects if scope in self._families.of(name)]
        variables, extra = [], []
        for old in watch.variables:
            names = {child: self._name(old, child) for child in children if old in objects[child]}
            shared = {*names.values()}
            variables.append(shared.pop() if len(shared) == 1 else self._name(old, scope))
            extra += [Watch(child, (new,)) for child, new in names.items() if new != variables[-1]]
        yield Watch(scope, tuple(variables))
        yield from extra

    def line(self, line: Line) -> Line:
        if line.get("room"):
            line["room"] = self._name(line["room"])
        if isinstance(line.get("input"), dict):
            for change in line["input"].get("scene") or ():
                self._rename_change(change)
        for entry in line.get("instances") or ():
            if entry.get("object") is not None:
                self._objects[entry["id"]] = entry["object"] = self._name(entry["object"])
            self._rename_variables(entry, self._objects[entry["id"]])
        if line.get("globals"):
            self._rename_variables(line["globals"], GLOBALS)
        for key in ("probes", "sounds"):
            if line.get(key):
                line[key] = self._value(line[key])
        return line

    def _rename_change(self, change: dict[str, Json]) -> None:
        verb = next(verb for verb in get_args(Verb) if change.get(verb) is not None)
        change[verb] = self._name(change[verb])
        self._rename_variables(change, change[verb])

    def _rename_variables(self, entry: dict[str, Json], scope: str) -> None:
        if entry.get("vars"):
            entry["vars"] = self._fields(entry["vars"], scope, scope)
        if entry.get("unset"):
            entry["unset"] = [self._name(name, scope) for name in entry["unset"]]

    def _fields(self, fields: dict[str, Json], scope: str | None, owner: str | None) -> dict[str, Json]:
        values = (self._value(value, owner) for value in fields.values())
        return dict(zip(self._distinct(fields, scope), values, strict=True))

    def _value(self, value: Json, owner: str | None = None) -> Json:
        match value:
            case list() if not _CONTAINERS.isdisjoint(map(type, value)):
                return [self._value(item, owner) for item in value]
            case {"struct": dict(fields)}:
                return value | {"struct": self._fields(fields, None, None)}
            case {"asset": str(name)}:
                return value | {"asset": self._name(name)}
            case {"method": str(name)}:
                # A function is named after the variable that it was first assigned to.
                return value | {"method": self._name(name, owner)}
            case dict():
                # A data structure, a camera or a drawing. Its keys are the format's own.
                return {key: self._value(part, owner) for key, part in value.items()}
        return value
