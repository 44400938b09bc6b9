"""Creates files in a folder, under sanitized names that are valid on every file system."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from gmlike.errors import InputError, Place

# Windows reserves these names for devices, whatever the suffix.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
# Short enough for a whole path to stay within Windows' 260 characters.
_MAX_NAME_LENGTH = 60


def safe_name(text: str) -> str:
    """The text, sanitized for use as a folder's name or a file's stem."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", text)[:_MAX_NAME_LENGTH].lstrip("-") or "_"
    return f"{name}_" if _RESERVED.fullmatch(name) else name


def numbered_names(name: str) -> Iterator[str]:
    """`name`, `name_2`, `name_3` and so on."""
    return (f"{name}_{number}" if number > 1 else name for number in itertools.count(1))


class Folder:
    """Adds files and never replaces one. Paths are relative, with "/" between their parts."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files: set[str] = set()
        # The first spelling of each folder, keyed by its lower-case form.
        self._folders: dict[str, str] = {}

    def free_path(self, parts: Sequence[str], suffix: str) -> str:
        """An unused path, ignoring case, made by sanitizing `parts`."""
        folder = ""
        for part in parts[:-1]:
            inner = f"{folder}{safe_name(part)}/"
            folder = self._folders.setdefault(inner.lower(), inner)
        paths = (folder + name + suffix for name in numbered_names(safe_name(parts[-1])))
        return next(path for path in paths if path.lower() not in self._files)

    def add(self, path: str, content: bytes) -> None:
        """Write a file."""
        parts = PurePosixPath(path).parts
        if any(re.search(r'[/\\:<>"|?*]|[. ]$', part) or _RESERVED.fullmatch(part.split(".")[0]) for part in parts):
            raise InputError("is not a name that a file can have on every system", Place(path))
        if path.lower() in self._files:
            raise InputError("would be written twice on a disk that ignores case", Place(path))
        self._files.add(path.lower())
        file = self.root.joinpath(*parts)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("xb") as stream:
                stream.write(content)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror or error}", Place(str(file))) from None
