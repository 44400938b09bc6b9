"""Projects inside ZIP archives, which are read in place and never unpacked."""

from __future__ import annotations

import posixpath
import zipfile
import zlib
from pathlib import Path

from gmlike.assets import File
from gmlike.assets.base import LFS_POINTER, MAX_FILE_BYTES
from gmlike.errors import InputError, Place
from gmlike.formats.projects.discovery import choose_project, is_project_file
from gmlike.formats.projects.files import ProjectFiles, fold_name, safe_relative_path

# Images and sounds do not compress, and text compresses about 20 to 1. A ZIP bomb's ratio is far higher.
MAX_RATIO = 100
ALWAYS_ALLOWED_BYTES = 64 * 2**20

_SEVEN_ZIP_SIGNATURE = b"7z\xbc\xaf\x27\x1c"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def open_archive(path: Path) -> zipfile.ZipFile:
    """Open a ZIP archive, or raise an InputError that says why it is unreadable."""
    place = Place(str(path))
    try:
        return zipfile.ZipFile(path)
    except _ZIP_ERRORS as error:
        cause = f"is not a ZIP archive, or is damaged or cut short ({error})"
    try:
        with path.open("rb") as stream:
            start = stream.read(32)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", place) from None
    if start.startswith(LFS_POINTER):
        cause = "is a Git LFS pointer, not the archive itself. Run `git lfs pull`"
    elif start.startswith(_SEVEN_ZIP_SIGNATURE) or path.suffix.lower() == ".gmz":
        cause = f"is a 7-Zip archive. Unpack it (`7z x {path.name}`), then open the project file inside"
    raise InputError(cause, place)


class ArchiveFiles(ProjectFiles):
    """The project in an open archive. `project` is its project file."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        super().__init__()
        self.path = path
        self.archive = archive
        members = self._checked_members()
        projects = [name for name in members if is_project_file(posixpath.basename(name))]
        if not projects:
            raise InputError("this archive holds no .yyp or .project.gmx file", Place(str(path)))
        chosen = choose_project(projects, path)
        self.project = members[chosen]
        self.root = posixpath.dirname(chosen)
        self._members = {fold_name(name): file for name, file in members.items()} | members

    def _checked_members(self) -> dict[str, File]:
        place = Place(str(self.path))
        entries = self.archive.infolist()
        size = sum(entry.file_size for entry in entries)
        over_ratio = size > max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * self.path.stat().st_size)
        if over_ratio or any(entry.file_size > MAX_FILE_BYTES for entry in entries):
            raise InputError(f"would unpack to {size // 2**20} MB, which is too much for an archive of its size", place)
        members = {}
        for entry in entries:
            if (name := safe_relative_path(entry.filename)) is None:
                raise InputError(f"the member '{entry.filename}' leads outside the project", place)
            if entry.flag_bits & 1:
                raise InputError("is protected by a password. Unpack it, then open the project file inside", place)
            # `zipfile` does not limit the output size of the other compression methods.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("is not packed with Deflate. Unpack it, then open the project file inside", place)
            if not entry.filename.endswith(("/", "\\")):
                members[name] = File(self.path, entry.filename)
        return members

    def describe(self, *parts: str) -> str:
        return "/".join(part.replace("\\", "/") for part in (str(self.path), self.root, *parts) if part)

    def _locate(self, path: str) -> File | None:
        path = posixpath.join(self.root, path)
        return self._members.get(path) or self._members.get(fold_name(path))

    def read(self, file: File, size: int) -> bytes:
        try:
            entry = self.archive.getinfo(file.member or "")
            with self.archive.open(entry) as stream:
                return stream.read(min(size, entry.file_size))
        except _ZIP_ERRORS as error:
            raise InputError(f"cannot be unpacked: {error}", Place(str(file))) from None
