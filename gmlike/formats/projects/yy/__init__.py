"""Projects from Studio 2.0 on: a `.yyp` file that lists `.yy` files."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.assets import File, Game, Script
from gmlike.formats.projects.files import ProjectFiles, base_name
from gmlike.formats.projects.scripts import extension_scripts, index_scripts
from gmlike.formats.projects.yy import media
from gmlike.formats.projects.yy.extensions import extension_files, read_extension
from gmlike.formats.projects.yy.layers import LayerReader
from gmlike.formats.projects.yy.objects import read_object, read_timeline
from gmlike.formats.projects.yy.options import read_options, windows_flag
from gmlike.formats.projects.yy.particles import read_particle_system
from gmlike.formats.projects.yy.resources import Resources
from gmlike.formats.projects.yy.rooms import read_room
from gmlike.formats.projects.yy.sequences import read_sequence
from gmlike.formats.projects.yy.sprites import read_sprite, read_tileset
from gmlike.formats.projects.yy.ui_layers import UiReader
from gmlike.profile import Dialect
from gmlike.progress import tracked


def read_yyp(files: ProjectFiles, project: File) -> Game:
    """The game that a `.yyp` file describes."""
    resources = Resources(files, project)
    each = resources.all
    profile, speed = read_options(resources)
    sprites = tuple(read_sprite(files, resource) for resource in each("GMSprite"))
    tilesets = tuple(read_tileset(resources, sprites, resource) for resource in each("GMTileSet"))
    layers = LayerReader(resources, sprites, tilesets)
    ui = UiReader(layers)
    audio_groups = media.read_audio_group_guids(resources)
    _report_unsupported(resources)
    return Game(
        name=base_name(str(project))[: -len(".yyp")],
        profile=profile,
        speed=speed,
        disable_sandbox=windows_flag(files, "disable_sandbox"),
        interpolate_pixels=windows_flag(files, "interpolate_pixels"),
        sprites=sprites,
        tilesets=tilesets,
        objects=tuple(read_object(resources, sprites, resource) for resource in each("GMObject")),
        scripts=index_scripts(_scripts(resources, profile.dialect)),
        paths=tuple(map(media.read_path, each("GMPath"))),
        rooms=tuple(read_room(resources, layers, room, ui) for room in tracked(each("GMRoom"), "Reading rooms")),
        ui_layers=ui.layers,
        listed_rooms=resources.listed_rooms,
        timelines=tuple(read_timeline(files, resource) for resource in each("GMTimeline")),
        curves=tuple(map(media.read_curve, each("GMAnimCurve"))),
        fonts=tuple(media.read_font(files, resource) for resource in each("GMFont")),
        sounds=tuple(media.read_sound(files, audio_groups, resource) for resource in each("GMSound")),
        audio_groups=media.read_audio_groups(resources, audio_groups),
        shaders=tuple(media.read_shader(files, resource) for resource in each("GMShader")),
        sequences=tuple(read_sequence(resources, resource) for resource in each("GMSequence")),
        particle_systems=tuple(read_particle_system(resources, sprites, it) for it in each("GMParticleSystem")),
        extensions=tuple(resource.name for resource in each("GMExtension")),
        extension_details={resource.name: read_extension(files, resource) for resource in each("GMExtension")},
        texture_groups=media.read_texture_groups(resources),
        included_files=media.read_included_files(resources),
    )


def _scripts(resources: Resources, dialect: Dialect) -> Iterator[Script]:
    files = resources.files
    for extension in resources.all("GMExtension"):
        for part in extension_files(extension):
            yield from extension_scripts(files, part, dialect)
    for script in resources.all("GMScript"):
        yield Script(**script.base_fields, code=files.code(script.folder, f"{script.name}.gml"))


def _report_unsupported(resources: Resources) -> None:
    files, project = resources.files, resources.project
    if project.data.get("ForcedPrefabProjectReferences"):
        files.notice(project.place, "the project uses prefabs, whose assets are not in it and are left out")
