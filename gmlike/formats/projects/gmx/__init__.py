"""Projects of Studio 1.x: a `.project.gmx` file that lists other XML files."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from gmlike.assets import File, Game, Script, Shader
from gmlike.assets.extensions import Extension
from gmlike.assets.media import ShaderLanguage
from gmlike.formats.projects.common import audio_groups
from gmlike.formats.projects.files import ProjectFiles, base_name
from gmlike.formats.projects.gmx import media
from gmlike.formats.projects.gmx.objects import read_object, read_timeline
from gmlike.formats.projects.gmx.resources import Resource, Resources, listed_path
from gmlike.formats.projects.gmx.rooms import read_room
from gmlike.formats.projects.gmx.xml_tree import Node, parse
from gmlike.formats.projects.scripts import (
    STRING_RESULT,
    Constant,
    ExtensionFile,
    extension_scripts,
    index_scripts,
    macros,
    native_files,
    sections,
)
from gmlike.formats.projects.shaders import with_source
from gmlike.profile import Profile

_LANGUAGES: dict[str, ShaderLanguage] = {"GLSL": "GLSL", "HLSL9": "HLSL", "HLSL11": "HLSL"}


def read_gmx(files: ProjectFiles, project: File) -> Game:
    """The game that a `.project.gmx` file describes."""
    resources = Resources(files, project)
    each = resources.all
    config = _config(resources)
    sprites = tuple(media.read_sprite(files, resource) for resource in each("sprite"))
    backgrounds = tuple(media.read_background(files, resource) for resource in each("background"))
    rooms = tuple(read_room(resources, backgrounds, resource) for resource in each("room"))
    groups = audio_groups(filter(None, (node.text("name") for node in resources.project.items("audiogroups"))))
    options = config.child("Options")
    return Game(
        name=base_name(str(project))[: -len(".project.gmx")],
        profile=replace(
            Profile.of_dialect("1.x", "legacy", "windows"),
            # The versions that had no such option evaluated both sides.
            short_circuit=options.flag("option_shortcircuit", default=not options.children),
        ),
        speed=next((room.speed for room in rooms if room.speed), 30),
        interpolate_pixels=options.flag("option_interpolate", default=False),
        sprites=sprites,
        backgrounds=backgrounds,
        objects=tuple(read_object(resources, sprites, resource) for resource in each("object")),
        scripts=index_scripts(
            [*_extension_scripts(resources), *_scripts(resources), *_macros(resources.project, config)]
        ),
        paths=tuple(map(media.read_path, each("path"))),
        rooms=rooms,
        timelines=tuple(read_timeline(resources, resource) for resource in each("timeline")),
        fonts=tuple(media.read_font(files, resource) for resource in each("font")),
        sounds=tuple(media.read_sound(files, groups, resource) for resource in each("sound")),
        audio_groups=groups,
        shaders=tuple(_shaders(resources)),
        extensions=tuple(resource.name for resource in each("extension")),
        extension_details={resource.name: _extension(files, resource) for resource in each("extension")},
        included_files=dict(media.included_files(files, resources.project.child("datafiles"))),
    )


def _config(resources: Resources) -> Node:
    """The project's first configuration; an empty one if its file is missing."""
    path = next(iter(resources.paths("Config")), "Configs/Default")
    if file := resources.files.find(f"{path}.config.gmx"):
        return parse(resources.files.text(file), str(file), "Config")
    return parse("<Config/>", path, "Config")


def _scripts(resources: Resources) -> Iterator[Script]:
    for path in resources.paths("script"):
        for name, code in sections(PurePosixPath(path).stem, resources.files.code(path)).items():
            yield Script(name=name, code=code)


def _shaders(resources: Resources) -> Iterator[Shader]:
    types = {listed_path(node): node.text("type") for node in resources.project.descendants("shader")}
    for index, path in enumerate(resources.paths("shader")):
        shader = Shader(name=PurePosixPath(path).stem, index=index, language=_LANGUAGES.get(types[path], "GLSL ES"))
        yield with_source(shader, resources.files, path)


def _macros(project: Node, config: Node) -> list[Script]:
    """The project's constants. The configuration's constants override those with the same name."""
    general, own = (
        {
            node.text("name"): Constant(node.text("name"), node.content, node.line)
            for node in top.descendants("constant")
        }
        for top in (project, config)
    )
    kept = [constant for name, constant in general.items() if name not in own]
    return [*macros(project.place.file, kept), *macros(config.place.file, own.values())]


def _extension_files(extension: Resource) -> Iterator[ExtensionFile]:
    for node in extension.node.items("files"):
        functions = node.items("functions")
        yield ExtensionFile(
            place=node.place,
            folder=posixpath.join(extension.folder, extension.name),
            name=node.text("filename"),
            functions={entry.text("name"): entry.text("externalName") for entry in functions},
            string_functions=[
                entry.text("name") for entry in functions if entry.integer("returnType") == STRING_RESULT
            ],
            constants=[Constant(item.text("name"), item.text("value"), item.line) for item in node.items("constants")],
            init=node.text("init"),
            proxies=[proxy.text("Name") for proxy in node.items("ProxyFiles")],
        )


def _extension_scripts(resources: Resources) -> Iterator[Script]:
    for extension in resources.all("extension"):
        for part in _extension_files(extension):
            yield from extension_scripts(resources.files, part, "1.x")


def _extension(files: ProjectFiles, extension: Resource) -> Extension:
    version = extension.node.text("version") or Extension.version
    return Extension(version=version, native_files=native_files(files, _extension_files(extension)))
