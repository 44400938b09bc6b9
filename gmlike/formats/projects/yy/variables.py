"""Variable definitions and their overrides, as the GML that GameMaker runs before Create."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gmlike.assets import Code
from gmlike.formats.projects.scripts import Composer
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources

_STRING, _BOOLEAN, _ASSET, _LIST = 2, 3, 5, 6
_BARE_QUOTE = re.compile(r'(\\.)|["\n\\]')


def definitions_code(resources: Resources, owner: Resource) -> Code | None:
    """An object's `pre_create` event: its parents' definitions, its changes to those, and then its own."""
    own, changed = owner.record.records("properties"), owner.record.records("overriddenProperties")
    if not own and not changed:
        return None
    composer = Composer(owner.record.place.file)
    if any(parent.record.records("properties") for parent in list(_lineage(resources, owner))[1:]):
        composer.write("event_inherited();\n")
    _write_overrides(composer, resources, owner, changed)
    for definition in own:
        _write_assignment(composer, definition, definition)
    return composer.code()


def overrides_code(resources: Resources, owner: Resource, overrides: list[Record]) -> Code | None:
    """What a room changes in the definitions of one instance of the object `owner`."""
    if not overrides:
        return None
    composer = Composer(overrides[0].place.file)
    _write_overrides(composer, resources, owner, overrides)
    return composer.code()


def _lineage(resources: Resources, youngest: Resource) -> Iterator[Resource]:
    seen = set()
    current: Resource | None = youngest
    while current and current.key not in seen:
        seen.add(current.key)
        yield current
        current = resources.follow("GMObject", current.record, "parentObjectId")


def _write_overrides(composer: Composer, resources: Resources, owner: Resource, overrides: list[Record]) -> None:
    for override in overrides:
        wanted = override.reference("propertyId")
        definer = resources.follow("GMObject", override, "objectId")
        candidates = [*([definer] if definer else []), *_lineage(resources, owner)]
        known = (definition for candidate in candidates for definition in candidate.record.records("properties"))
        if definition := next((entry for entry in known if wanted in (entry.text("id"), entry.name)), None):
            _write_assignment(composer, definition, override)
        else:
            problem = f"{owner.name} no longer defines the variable '{wanted}', so the value for it is left out"
            resources.files.notice(override.place, problem)


def _write_assignment(composer: Composer, definition: Record, source: Record) -> None:
    value = _expression(definition, source.text("value"))
    composer.line = source.value_line
    # A value may end in a comment.
    end = "\n;\n" if "//" in value else ";\n"
    composer.write(f"{definition.text('varName') or definition.name} = {value}{end}")


def _expression(definition: Record, value: str) -> str:
    kind, bare = definition.integer("varType"), value.strip().rstrip(";")
    if kind == _STRING:
        return bare if bare.startswith(('"', '@"', "@'", '$"')) else _quoted(value)
    if kind == _BOOLEAN and bare.lower() in ("true", "false"):
        return bare.lower()
    if kind == _LIST and definition.flag("multiselect"):
        return f"[{bare}]"
    return bare or ("noone" if kind == _ASSET else "0")


def _quoted(text: str) -> str:
    """Text that was typed without its quotes. Its escapes still count."""
    return '"' + _BARE_QUOTE.sub(lambda found: found[1] or "\\" + found[0].replace("\n", "n"), text) + '"'
