"""Whole files, folders and file names."""

from __future__ import annotations

import re

from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.encodings.hashes import digest
from gmlike.library.encodings.text import from_utf8
from gmlike.library.registry import builtin, constants, variable

_READ_ONLY, _DIRECTORY = 1, 16
constants(
    {
        "fa_none": 0.0,
        "fa_readonly": 1.0,
        "fa_hidden": 2.0,
        "fa_sysfile": 4.0,
        "fa_volumeid": 8.0,
        "fa_directory": 16.0,
        "fa_archive": 32.0,
    }
)


class FileSearch:
    """The names that `file_find_next` has yet to return, in reverse order."""

    def __init__(self, world: World) -> None:
        self.names: list[str] = []


def read_text(world: World, path: str) -> str | None:
    """A file as text, without any byte order mark; None if there is no such file."""
    data = world.part(Files).read(path)
    return None if data is None else from_utf8(data).removeprefix("\ufeff")


@variable
def working_directory(world: World) -> str:
    """The absolute path of the game's files. It is a virtual path, not a folder on this computer."""
    return world.part(Files).root("game")


@variable
def program_directory(world: World) -> str:
    """The same as `working_directory`."""
    return working_directory(world)


@variable
def game_save_id(world: World) -> str:
    """The path of the save folder: `working_directory` on Windows, and an empty string on HTML5."""
    return working_directory(world) if world.profile.windows else ""


@variable
def temp_directory(world: World) -> str:
    """The path of a temporary folder, which is kept in memory until the game ends."""
    return world.part(Files).root("temp")


@variable
def cache_directory(world: World) -> str:
    """The path of a cache folder, which is kept in memory until the game ends."""
    return world.part(Files).root("cache")


@builtin(effect="reads")
def file_exists(world: World, fname: str) -> bool:
    """Whether a file exists, either saved by the game or among its Included Files."""
    return world.part(Files).is_file(fname)


@builtin
def file_delete(world: World, fname: str) -> bool:
    """Delete a file that the game saved. Returns whether there was such a file."""
    return file_exists(world, fname) and world.part(Files).remove(fname)


@builtin
def file_copy(world: World, fname: str, newname: str) -> bool:
    """Copy a file. Returns whether that succeeded. On Windows it fails if `newname` is already a saved file."""
    files = world.part(Files)
    content = files.read(fname)
    return (
        content is not None
        and not (world.profile.windows and files.is_saved(newname))
        and files.write(newname, content)
    )


@builtin
def file_rename(world: World, oldname: str, newname: str) -> bool:
    """Rename a saved file. Returns whether that succeeded. On Windows it fails if `newname` is another saved file."""
    files = world.part(Files)
    if not (files.is_saved(oldname) and files.is_file(oldname)):
        return False
    if (target := files.writable(newname)) is None:
        return False
    return target == files.writable(oldname) or (file_copy(world, oldname, newname) and files.remove(oldname))


@builtin(effect="reads")
def file_attributes(world: World, fname: str, attr: int) -> bool:
    """Whether a file or folder has all of the `fa_*` attributes in `attr`. Included Files are read-only."""
    files = world.part(Files)
    if files.is_folder(fname):
        return not attr & ~_DIRECTORY
    return files.is_file(fname) and not attr & ~(0 if files.is_saved(fname) else _READ_ONLY)


@builtin
def file_find_first(world: World, mask: str, attr: int) -> str:
    """The first file name, in alphabetical order, that matches a mask with `*` and `?`; "" if none does."""
    from fnmatch import fnmatchcase

    files, (folder, pattern) = world.part(Files), _split(mask)
    pattern = pattern.lower().replace("[", "[[]")
    # As on Windows, "*.*" also finds names without a dot.
    patterns = pattern, pattern.removesuffix(".*")
    world.part(FileSearch).names = [
        name
        for name in reversed(files.names_in(folder))
        if any(fnmatchcase(name.lower(), each) for each in patterns)
        and (attr & _DIRECTORY or files.is_file(folder + name))
    ]
    return file_find_next(world)


@builtin
def file_find_next(world: World) -> str:
    """The next file name that matches the mask given to `file_find_first`; "" after the last."""
    names = world.part(FileSearch).names
    return names.pop() if names else ""


@builtin
def file_find_close(world: World) -> None:
    """End the search that `file_find_first` began."""
    world.part(FileSearch).names = []


@builtin(effect="reads")
def directory_exists(world: World, dname: str) -> bool:
    """Whether there is such a folder."""
    return world.part(Files).is_folder(dname)


@builtin
def directory_create(world: World, dname: str) -> None:
    """Create a folder, and any missing parent folders."""
    world.part(Files).make_folder(dname)


@builtin
def directory_destroy(world: World, dname: str) -> None:
    """Delete a folder and the saved files in it."""
    if directory_exists(world, dname):
        world.part(Files).remove(dname)


def _file_digest(world: World, algorithm: str, filename: str) -> str:
    if (content := world.part(Files).read(filename)) is None:
        raise ArgumentError(filename, "the name of an existing file")
    return digest(algorithm, content)


@builtin(effect="reads")
def md5_file(world: World, filename: str) -> str:
    """The MD5 hash of a file."""
    return _file_digest(world, "md5", filename)


@builtin(effect="reads")
def sha1_file(world: World, filename: str) -> str:
    """The SHA-1 hash of a file."""
    return _file_digest(world, "sha1", filename)


def _split(path: str) -> tuple[str, str]:
    start = max(path.rfind("/"), path.rfind("\\")) + 1
    return path[:start], path[start:]


@builtin
def filename_name(fname: str) -> str:
    """A path without its folders."""
    return _split(fname)[1]


@builtin(effect="reads")
def filename_path(world: World, fname: str) -> str:
    """A path's folders, with the final slash. On Windows a name with no folder is in `working_directory`."""
    return _split(fname)[0] or (working_directory(world) if fname and world.profile.windows else "")


@builtin(effect="reads")
def filename_dir(world: World, fname: str) -> str:
    """A path's folders, without the final slash."""
    return filename_path(world, fname)[:-1]


@builtin
def filename_drive(fname: str) -> str:
    """A path's drive letter and colon, if it has them."""
    return fname[:2] if re.match("[A-Za-z]:", fname) else ""


@builtin
def filename_ext(fname: str) -> str:
    """A file's extension, with its dot."""
    _, dot, extension = filename_name(fname).rpartition(".")
    return dot and dot + extension


@builtin
def filename_change_ext(fname: str, newext: str) -> str:
    """A path with its extension replaced."""
    return fname.removesuffix(filename_ext(fname)) + newext
