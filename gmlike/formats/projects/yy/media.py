"""Fonts, sounds, shaders, paths, animation curves and included files."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gmlike.assets import AnimationCurve, AudioGroup, CurveChannel, CurvePoint, File, Font, PathAsset, Shader, Sound
from gmlike.assets.curves import CurveKind
from gmlike.assets.media import ShaderLanguage
from gmlike.formats.projects.common import audio_groups, make_font, sound_duration
from gmlike.formats.projects.files import ProjectFiles, base_name, safe_relative_path
from gmlike.formats.projects.shaders import with_source
from gmlike.formats.projects.yy.options import OVERRIDES
from gmlike.formats.projects.yy.records import Record, parse
from gmlike.formats.projects.yy.resources import Resource, Resources

_CURVES: dict[int, CurveKind] = {0: "linear", 1: "smooth", 2: "bezier"}
_SHADER_LANGUAGES: dict[int, ShaderLanguage] = {2: "GLSL", 3: "HLSL", 4: "HLSL"}
# The options of 2.0 to 2.2 are not JSON as a whole, but each group in them is.
_INNERMOST_RECORD = re.compile(r"\{[^{}]*\}")


def read_font(files: ProjectFiles, resource: Resource) -> Font:
    """A font."""
    record = resource.record
    if isinstance(record.data.get("glyphs"), list):
        entries = [pair.record("Value") for pair in record.records("glyphs")]
    else:
        table = record.record("glyphs")
        entries = [table.record(key) for key in table.data]
    return make_font(
        record,
        entries,
        record.records("kerningPairs"),
        **resource.base_fields,
        family=record.text("fontName"),
        line_height=record.integer("lineHeight"),
        ascender=record.integer("ascender"),
        sdf_spread=record.size("sdfSpread", default=8) if record.flag("usesSDF") else 0,
        ascender_offset=record.integer("ascenderOffset"),
        atlas=files.media("image", resource.folder, f"{resource.name}.png") if entries else None,
    )


def read_shader(files: ProjectFiles, resource: Resource) -> Shader:
    """A shader."""
    number = resource.record.data.get("type")
    language = _SHADER_LANGUAGES.get(number, "GLSL ES") if isinstance(number, int) else "GLSL ES"
    paths = (f"{resource.folder}/{resource.name}{suffix}" for suffix in (".vsh", ".fsh"))
    return with_source(Shader(**resource.base_fields, language=language), files, *paths)


def read_audio_group_guids(resources: Resources) -> dict[str, str]:
    """The names of the audio groups that a project of 2.0 to 2.2 adds, by GUID."""
    files = resources.files
    if not (resources.by_guid and (file := files.find(OVERRIDES))):
        return {}
    found = _INNERMOST_RECORD.findall(files.text(file))
    groups = [parse(text, str(file)) for text in found if '"GMAudioGroup"' in text]
    return {group.text("id"): name for group in groups if (name := group.text("groupName"))}


def read_audio_groups(resources: Resources, by_guid: Mapping[str, str]) -> tuple[AudioGroup, ...]:
    """The audio groups, with the default one first."""
    return audio_groups([*(group.name for group in resources.project.records("AudioGroups")), *by_guid.values()])


def read_texture_groups(resources: Resources) -> dict[str, tuple[str, ...]]:
    """The names of the assets in each texture group. Before 2.3 the project's file does not list the groups."""
    groups: dict[str, list[str]] = {group.name: [] for group in resources.project.records("TextureGroups")}
    for kind in ("GMSprite", "GMFont", "GMTileSet") if groups else ():
        for resource in resources.all(kind):
            groups.get(resource.record.reference("textureGroupId") or "", []).append(resource.name)
    return {name: tuple(members) for name, members in groups.items()}


def read_sound(files: ProjectFiles, groups_by_guid: Mapping[str, str], resource: Resource) -> Sound:
    """A sound. Before 2.3 its file has the asset's name and no suffix."""
    record = resource.record
    name = base_name(record.text("soundFile", default=resource.name))
    file = files.media("sound", resource.folder, name) if name else None
    return Sound(
        **resource.base_fields,
        file=file,
        duration=max(record.number("duration"), 0) or sound_duration(files, file),
        volume=record.number("volume", default=1),
        group=record.reference("audioGroupId") or groups_by_guid.get(record.text("audioGroupGuid"), Sound.group),
    )


def read_path(resource: Resource) -> PathAsset:
    """A path."""
    record = resource.record
    points = record.records("points")
    return PathAsset(
        **resource.base_fields,
        points=tuple((point.number("x"), point.number("y"), point.number("speed", default=100)) for point in points),
        smooth=record.integer("kind") == 1,
        closed=record.flag("closed"),
        precision=record.size("precision", default=4),
    )


def read_curve(resource: Resource) -> AnimationCurve:
    """An animation curve."""
    record = resource.record
    if (kind := _CURVES.get(record.integer("function"))) is None:
        raise record.damaged(f"the curve is of kind {record.integer('function')}, which gmlike does not know")
    channels = (
        CurveChannel(name=channel.name, curve=kind, points=tuple(map(_curve_point, channel.records("points"))))
        for channel in record.records("channels")
    )
    return AnimationCurve(**resource.base_fields, channels=tuple(channels))


def _curve_point(point: Record) -> CurvePoint:
    before, after = ((point.number(f"th{side}"), point.number(f"tv{side}")) for side in (0, 1))
    return CurvePoint(point.number("x"), point.number("y"), before, after)


def read_included_files(resources: Resources) -> dict[str, File]:
    """The included files, by their paths under `datafiles`."""
    records = [resource.record for resource in resources.all("GMIncludedFile")]
    included = {}
    for record in [*records, *resources.project.records("IncludedFiles")]:
        parts = record.text("filePath") or "datafiles", record.text("fileName") or record.name
        if (file := resources.files.media("included file", *parts)) and (path := safe_relative_path(*parts)):
            included[path.removeprefix("datafiles/")] = file
    return included
