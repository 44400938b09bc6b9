"""A manifest: the files that `port` or `cover` wrote and their hashes, which tell the next run what it may replace."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

MANIFEST = ".gmlike-port.json"
_VERSION = 1


def files_in(folder: Path) -> list[str]:
    """The files at any depth, by their path with "/" between folders."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def is_plain_file(folder: Path, name: str) -> bool:
    """Whether a path leads down from a resolved folder to a regular file, with no link and no ".." on the way."""
    path = folder / name
    return os.path.isfile(path) and path.is_relative_to(folder) and Path(os.path.realpath(path)) == path  # noqa: PTH113


def hash_of(file: Path) -> str:
    """A file's SHA-256. Text counts as having LF line ends, since git may convert them on checkout."""
    content = file.read_bytes()
    return hashlib.sha256(content if b"\0" in content else content.replace(b"\r\n", b"\n")).hexdigest()


def write_manifest(path: Path, folder: Path) -> None:
    """List a folder's files."""
    write_hashes(path, {name: hash_of(folder / name) for name in files_in(folder)})


def write_hashes(path: Path, files: Mapping[str, str]) -> None:
    """Write a manifest of these hashes, by path."""
    document = {"gmlike_port": _VERSION, "files": files}
    path.write_bytes(json.dumps(document, indent=1).encode() + b"\n")


def read_manifest(path: Path) -> dict[str, str] | None:
    """Hashes by path; None if the file is missing, damaged or of another version. Check a path before using it."""
    try:
        document = json.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None
    match document:
        case {"gmlike_port": version, "files": dict(files)} if version == _VERSION:
            return {name: value for name, value in files.items() if isinstance(value, str)}
    return None
