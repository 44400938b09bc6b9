"""Variable definitions and their overrides, as the GML that GameMaker runs before Create."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gmlike.assets import Code
from gmlike.formats.projects.scripts import CodeBuilder
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources

_STRING, _BOOLEAN, _ASSET, _LIST = 2, 3, 5, 6
_BARE_QUOTE = re.compile(r'(\\.)|["\n\\]')


def definitions_code(resources: Resources, owner: Resource) -> Code | None:
    """An object's `pre_create` event: its parents' definitions, its overrides of those, then its own definitions."""
    own, changed = owner.record.records("properties"), owner.record.records("overriddenProperties")
    if not own and not changed:
        return None
    builder = CodeBuilder(owner.record.place.file)
    if any(parent.record.records("properties") for parent in list(_lineage(resources, owner))[1:]):
        builder.write("event_inherited();\n")
    _write_overrides(builder, resources, owner, changed)
    for definition in own:
        _write_assignment(builder, definition, definition)
    return builder.code()


def overrides_code(resources: Resources, owner: Resource, overrides: list[Record]) -> Code | None:
    """A room's overrides of the variable definitions of one instance of the object `owner`."""
    if not overrides:
        return None
    builder = CodeBuilder(overrides[0].place.file)
    _write_overrides(builder, resources, owner, overrides)
    return builder.code()


def _lineage(resources: Resources, child: Resource) -> Iterator[Resource]:
    seen = set()
    current: Resource | None = child
    while current and current.key not in seen:
        seen.add(current.key)
        yield current
        current = resources.resolve("GMObject", current.record, "parentObjectId")


def _write_overrides(builder: CodeBuilder, resources: Resources, owner: Resource, overrides: list[Record]) -> None:
    for override in overrides:
        wanted = override.reference("propertyId")
        definer = resources.resolve("GMObject", override, "objectId")
        candidates = [*([definer] if definer else []), *_lineage(resources, owner)]
        known = (definition for candidate in candidates for definition in candidate.record.records("properties"))
        if definition := next((entry for entry in known if wanted in (entry.text("id"), entry.name)), None):
            _write_assignment(builder, definition, override)
        else:
            variable = f"the variable '{wanted}'" if wanted else "a variable that is set here"
            problem = f"{owner.name} no longer defines {variable}, so the value for it is left out"
            resources.files.notice(override.place, problem)


def _write_assignment(builder: CodeBuilder, definition: Record, source: Record) -> None:
    value = _expression(definition, source.text("value"))
    builder.line = source.value_line
    # A value may end in a comment.
    end = "\n;\n" if "//" in value else ";\n"
    builder.write(f"{definition.text('varName') or definition.name} = {value}{end}")


def _expression(definition: Record, value: str) -> str:
    kind, stripped = definition.integer("varType"), value.strip().rstrip(";")
    if kind == _STRING:
        return stripped if stripped.startswith(('"', '@"', "@'", '$"')) else _quoted(value)
    if kind == _BOOLEAN and stripped.lower() in ("true", "false"):
        return stripped.lower()
    if kind == _LIST and definition.flag("multiselect"):
        return f"[{stripped}]"
    return stripped or ("noone" if kind == _ASSET else "0")


def _quoted(text: str) -> str:
    """Quote text that was entered without quotes. Escape sequences in it are kept."""
    return '"' + _BARE_QUOTE.sub(lambda found: found[1] or "\\" + found[0].replace("\n", "n"), text) + '"'
