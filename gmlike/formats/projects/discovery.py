"""Finding the project file: in a folder, or above one of the project's own files."""

from __future__ import annotations

from pathlib import Path

from gmlike.errors import InputError, Place

ARCHIVE_SUFFIXES = (".yyz", ".yymps", ".gmz", ".zip")
# A repository often keeps its project a folder or two down.
_MAX_SEARCH_DEPTH = 2


def is_project_file(name: str) -> bool:
    """Whether this is the name of a project's main file. macOS adds a "._" metadata file beside each file."""
    return name.lower().endswith((".yyp", ".project.gmx")) and not name.startswith("._")


def choose_project(names: list[str], source: Path) -> str:
    """The least deeply nested of these "/"-separated paths. A tie is an error."""
    depth = min(name.count("/") for name in names)
    nearest = sorted(name for name in names if name.count("/") == depth)
    if len(nearest) > 1:
        raise InputError(f"holds several projects. Name one of them: {', '.join(nearest)}", Place(str(source)))
    return nearest[0]


def projects_in(folder: Path, max_depth: int = _MAX_SEARCH_DEPTH) -> list[str]:
    """The relative paths of the least deeply nested project files in a folder, or else of its exported projects."""
    level = [folder]
    for _ in range(max_depth + 1):
        entries = [entry for parent in level for entry in _entries(parent)]
        if found := [entry for entry in entries if is_project_file(entry.name) and entry.is_file()]:
            return [entry.relative_to(folder).as_posix() for entry in found]
        level = [entry for entry in entries if not entry.name.startswith(".") and entry.is_dir()]
    exports = [entry for entry in _entries(folder) if entry.suffix.lower() in (".yyz", ".gmz") and entry.is_file()]
    return [entry.name for entry in exports]


def project_above(file: Path) -> Path:
    """The main file of the project that contains this file."""
    suffix = ".gmx" if file.suffix.lower() == ".gmx" else ".yyp"
    for folder in (*file.parents[:3], *file.resolve().parents[:3]):
        if names := [name for name in projects_in(folder, 0) if name.lower().endswith(suffix)]:
            return folder / choose_project(names, folder)
    problem = "this is one part of a GameMaker project, and no .yyp or .project.gmx file is in the folders above it"
    raise InputError(problem, Place(str(file)))


def _entries(folder: Path) -> list[Path]:
    """A folder's entries, except symlinks, which could lead anywhere. Empty if the folder is unreadable."""
    try:
        return [entry for entry in folder.iterdir() if not entry.is_symlink()]
    except OSError:
        return []
