"""GML that is assembled from pieces: `#define` sections, constants and extensions. Each piece keeps its location."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from gmlike.assets import Code, Script
from gmlike.assets.extensions import NativeFile
from gmlike.errors import Place
from gmlike.formats.projects.files import ProjectFiles
from gmlike.profile import Dialect

_DEFINE = re.compile(r"^#define[ \t]+(\w+).*\n?", re.MULTILINE)
# The `returnType` of an extension's function that returns a string.
STRING_RESULT = 1
# Each target's kind of file, and its bit in "Copies To".
_NATIVE_CODE = {"html5": (".js", 32), "windows": (".dll", 64)}


@dataclass(frozen=True)
class Constant:
    """A named GML expression from the project's list of constants."""

    name: str
    value: str
    line: int


@dataclass(frozen=True)
class ExtensionFile:
    """One file of an extension. `functions` maps each function's name in the game to its name in the file."""

    place: Place
    folder: str
    name: str
    functions: dict[str, str]
    string_functions: list[str]
    constants: list[Constant]
    # The function to call as the game starts.
    init: str
    # The files that take its place on some platforms.
    proxies: list[str]
    # The editor's "Copies To", with a bit for each platform.
    copied_to: int = -1

    def is_copied_to(self, target: str) -> bool:
        """Whether a target's build has it."""
        return bool(self.copied_to & _NATIVE_CODE[target][1])

    @property
    def targets(self) -> tuple[str, ...]:
        """The targets for which it has native code."""
        names = [name.lower() for name in (self.name, *self.proxies)]
        return tuple(
            target
            for target, (suffix, _) in _NATIVE_CODE.items()
            if self.is_copied_to(target) and any(name.endswith(suffix) for name in names)
        )

    @property
    def is_gml(self) -> bool:
        """Whether it is GML, for one of gmlike's targets."""
        return self.name.lower().endswith(".gml") and any(map(self.is_copied_to, _NATIVE_CODE))


def excerpt(code: Code, start: int, end: int) -> Code:
    """A slice of some code that keeps its source location."""
    place = code.place(start)
    later = [(offset - start, line, column) for offset, line, column in code.anchors if start < offset < end]
    return Code(code.text[start:end], code.file, ((0, place.line, place.column), *later))


class CodeBuilder:
    """Joins code from one file with generated GML, whose errors are reported at the current `line`."""

    def __init__(self, file: str, line: int = 1) -> None:
        self.file = file
        self.line = line
        self._texts: list[str] = []
        self._anchors: list[tuple[int, int, int]] = []
        self._length = 0

    def write(self, *pieces: str | Code) -> None:
        """Append pieces."""
        for piece in pieces:
            if isinstance(piece, str):
                starts = [0, *(offset + 1 for offset, character in enumerate(piece) if character == "\n")]
                piece = Code(piece, self.file, tuple((start, self.line, 1) for start in starts))
            self._anchors += [(self._length + offset, line, column) for offset, line, column in piece.anchors]
            self._texts.append(piece.text)
            self._length += len(piece.text)

    def code(self) -> Code:
        """Everything written so far."""
        return Code("".join(self._texts), self.file, tuple(self._anchors) or ((0, self.line, 1),))


def sections(name: str, code: Code) -> dict[str, Code]:
    """Split a file into scripts at each `#define NAME`. The text before the first is the script `name`."""
    defines = list(_DEFINE.finditer(code.text))
    starts = [(name, 0), *((define[1], define.end()) for define in defines)]
    ends = [*(define.start() for define in defines), len(code.text)]
    return {title: excerpt(code, start, end) for (title, start), end in zip(starts, ends, strict=True)}


def macros(file: str, constants: Iterable[Constant]) -> list[Script]:
    """A script that defines these constants; none if there are none."""
    builder = CodeBuilder(file)
    for constant in constants:
        if constant.name.strip() and constant.value.strip():
            builder.line = constant.line
            builder.write(f"#macro {constant.name} {' '.join(constant.value.splitlines())}\n")
    code = builder.code()
    return [Script(code=code, macros_only=True)] if code.text else []


def native_files(files: ProjectFiles, all_parts: Iterable[ExtensionFile]) -> tuple[NativeFile, ...]:
    """Those of an extension's files whose functions gmlike cannot run."""
    parts = list(all_parts)
    at_start = _reached_at_start(files, parts)
    return tuple(
        NativeFile(
            name=part.name,
            functions=tuple(part.functions),
            string_functions=tuple(part.string_functions),
            start_functions=tuple(name for name in part.functions if name in at_start),
            targets=part.targets,
        )
        for part in parts
        if part.functions and not (part.is_gml and files.find(part.folder, part.name))
    )


def _reached_at_start(files: ProjectFiles, parts: list[ExtensionFile]) -> set[str]:
    """The names in the GML that an extension runs by itself as the game starts."""
    pending = [part.init for part in parts if part.is_gml and part.init]
    bodies: dict[str, Code | None] = {}
    for part in (part for part in parts if pending and part.is_gml):
        found = sections("", files.code(part.folder, part.name))
        bodies |= {name: found.get(inner_name or name) for name, inner_name in part.functions.items()}
    reached = set()
    while pending:
        reached.add(name := pending.pop())
        pending += re.findall(r"\w+", body.text) if (body := bodies.pop(name, None)) else ()
    return reached


def extension_scripts(files: ProjectFiles, part: ExtensionFile, dialect: Dialect) -> list[Script]:
    """The constants and GML functions of an extension's file."""
    scripts = macros(part.place.file, part.constants)
    if not (part.functions and part.is_gml):
        return scripts
    source = files.code(part.folder, part.name)
    if not files.find(part.folder, part.name):
        # Some extensions keep a generated file out of Git. Its functions are then native ones with no code.
        return scripts
    bodies = sections("", source)
    for name, inner_name in part.functions.items():
        if (body := bodies.get(inner_name or name)) is None:
            files.notice(Place(source.file), f"the extension's function {name} has no `#define {inner_name or name}`")
            continue
        builder = CodeBuilder(body.file, body.place(0).line)
        builder.write(*((f"function {name}() {{\n", body, "\n}\n") if dialect == "2.3" else (body, "\n")))
        if name == part.init:
            builder.write(f"{name}();" if dialect == "2.3" else f'gml_pragma("global", "{name}();");')
        scripts.append(Script(name=name, code=builder.code()))
    return scripts


def index_scripts(scripts: Iterable[Script]) -> tuple[Script, ...]:
    """The scripts with their indices. Those that GML cannot name come last."""
    ordered = sorted(scripts, key=lambda script: script.macros_only)
    return tuple(replace(script, index=index) for index, script in enumerate(ordered))
