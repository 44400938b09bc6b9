"""Has the driver compile and link a translated shader, and finds its errors in the original source."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable

from pyglet import gl

from gmlike.assets import Code
from gmlike.errors import Place
from gmlike.window.shaders.names import PREFIX
from gmlike.window.shaders.translation import Stage, Translation

# Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", and the others "ERROR: 0:12: ...".
_LOG_LINE = re.compile(
    r"(?:ERROR: *)?(?:\d+[:(](\d+)(?:\(\d+)?\)? *: *)?(?:(?:preprocessor )?error(?: C\d+)?: *)?(.*)", re.IGNORECASE
)


class ShaderError(Exception):
    """A shader that the driver refuses."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place
        self.cause = cause


def link(translation: Translation, vertex: Code, fragment: Code) -> int:
    """The OpenGL name of a new program."""
    program: int = gl.glCreateProgram()
    try:
        _attach(program, gl.GL_VERTEX_SHADER, translation.vertex, vertex)
        _attach(program, gl.GL_FRAGMENT_SHADER, translation.fragment, fragment)
        gl.glLinkProgram(program)
        gl.glGetProgramiv(program, gl.GL_LINK_STATUS, linked := gl.GLint())
        if not linked.value:
            cause = first_error(_log(gl.glGetProgramInfoLog, program))[1]
            raise ShaderError(_mention(cause, fragment, vertex), f"does not link: {cause}")
    except ShaderError:
        gl.glDeleteProgram(program)
        raise
    return program


def first_error(log: str) -> tuple[int, str]:
    """The line number and the words of the first error in a driver's log. The line is 0 if it gives none."""
    lines = [line.strip() for line in log.splitlines() if line.strip()] or ["the driver gives no reason"]
    errors = [line for line in lines if re.search(r"\berror( C\d+)?:", line, re.IGNORECASE)]
    match = _LOG_LINE.match((errors or lines)[0])
    assert match
    return int(match[1] or 0), match[2].replace(PREFIX, "").replace("gmlike_main", "main").rstrip(". ")


def _attach(program: int, kind: int, stage: Stage, source: Code) -> None:
    shader = gl.glCreateShader(kind)
    text = ctypes.create_string_buffer(stage.text.replace("\0", "?").encode("ascii", "replace"))
    gl.glShaderSource(shader, 1, ctypes.pointer(ctypes.cast(text, ctypes.POINTER(gl.GLchar))), None)
    gl.glCompileShader(shader)
    gl.glAttachShader(program, shader)
    # It lasts as long as the program does.
    gl.glDeleteShader(shader)
    gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS, compiled := gl.GLint())
    if not compiled.value:
        line, cause = first_error(_log(gl.glGetShaderInfoLog, shader))
        raise ShaderError(_line(source, line - stage.offset), f"does not compile: {cause}")


def _log(read: Callable[..., None], name: int) -> str:
    read(name, 2**16, None, buffer := ctypes.create_string_buffer(2**16))
    return buffer.value.decode("ascii", "replace")


def _line(source: Code, number: int) -> Place:
    """A line of the source. An error after its end, such as for a missing brace, is on the last one."""
    if number < 1:
        return Place(source.file)
    before = source.text.rstrip().split("\n")[:number][:-1]
    return Place(source.file, source.place(sum(len(line) + 1 for line in before)).line)


def _mention(cause: str, *sources: Code) -> Place:
    """A linker gives no line, so this is where the name that it quotes first appears."""
    for name in re.findall(r"[`'\"](\w+)['\"]", cause):
        for source in sources:
            if found := re.search(rf"\b{name}\b", source.text):
                return Place(source.file, source.place(found.start()).line)
    return Place(sources[0].file)
