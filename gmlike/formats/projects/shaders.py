"""The source of a project's shaders. A game plays without them, so nothing here stops a load."""

from __future__ import annotations

import re
from dataclasses import replace

from gmlike.assets import Code, Shader
from gmlike.errors import InputError
from gmlike.formats.projects.files import ProjectFiles, base_name, safe_relative_path

# Studio 1.x keeps both stages in one file, with this between them.
_MARKER = re.compile(r"//#+_==_YOYO_SHADER_MARKER_==_#+@~\n?")


def with_source(shader: Shader, files: ProjectFiles, *paths: str) -> Shader:
    """The shader with the stages from a vertex and a fragment file, or from one file that has both."""
    stages = []
    for path in paths:
        try:
            if not (safe_relative_path(path) and (file := files.find(path))):
                return replace(shader, unreadable=f"{base_name(path)} is missing")
            stages.append(Code(files.text(file), str(file)))
        except InputError as error:
            return replace(shader, unreadable=f"{base_name(path)} {error.message}")
    if len(stages) == 1:
        (both,) = stages
        if not (marker := _MARKER.search(both.text)):
            return replace(shader, unreadable=f"{base_name(both.file)} lacks the line that separates its two stages")
        stages = [both.excerpt(0, marker.start()), both.excerpt(marker.end(), len(both.text))]
    return replace(shader, vertex=stages[0], fragment=stages[1])
