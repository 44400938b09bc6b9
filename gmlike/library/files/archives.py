"""ZIP files."""

from __future__ import annotations

import io

from gmlike.engine.host.files import Files, locate
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError, GameError
from gmlike.library.asynchronous import AsyncQueue
from gmlike.library.buffers.saving import AsyncGroup
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value

MAX_UNPACKED_SIZE = 2**30
_UNIX = 3


class Archives:
    """The ZIP archives being built. Each maps its members' names to the paths of their source files."""

    def __init__(self, world: World) -> None:
        self.table: Table[dict[str, str]] = Table("zip")


@builtin
def zip_create(world: World) -> Handle:
    """A new, empty ZIP archive."""
    return world.part(Archives).table.add({})


@builtin
def zip_add_file(world: World, zip_object: Value, dest: str, src: str) -> int:
    """Add the file `src` to a ZIP archive under the name `dest`. The file is read when the archive is saved."""
    if not (parts := locate(dest)):
        raise ArgumentError(dest, "a path inside the archive")
    world.part(Archives).table.get(zip_object)["/".join(parts)] = src
    return 0


@builtin
def zip_save(world: World, zip_object: Value, path: str) -> int:
    """Save a ZIP archive. Returns the ID for the Async Save/Load event, whose status is 0, or -1 on failure."""
    import zipfile

    files, packed = world.part(Files), io.BytesIO()
    members = {name: files.read(source) for name, source in world.part(Archives).table.get(zip_object).items()}
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            # A ZipInfo has a fixed timestamp. Passing only a name would store the current time.
            member = zipfile.ZipInfo(name)
            # ZipInfo sets these two differently on Windows, which would change the archive's bytes.
            member.filename, member.create_system = name.partition("\0")[0], _UNIX
            archive.writestr(member, content or b"", zipfile.ZIP_DEFLATED, 9)
    saved = None not in members.values() and files.write(path, packed.getvalue())
    return world.part(AsyncQueue).answer("async_save_load", status=0.0 if saved else -1.0)


@builtin
def zip_unzip(world: World, zip_file: str, target_directory: str) -> int:
    """Extract a ZIP archive into a folder. Returns the number of files written, or -1 if it cannot be read."""
    import lzma
    import zipfile
    import zlib

    files = world.part(Files)
    try:
        with zipfile.ZipFile(io.BytesIO(files.read(zip_file) or b"")) as archive:
            members = [member for member in archive.infolist() if member.filename[-1:] != "/"]
            if sum(member.file_size for member in members) > MAX_UNPACKED_SIZE:
                raise FatalError(f"{zip_file} unpacks to more than {MAX_UNPACKED_SIZE} bytes")
            contents = [(member.filename, archive.read(member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError):
        return -1
    return sum(files.write(f"{target_directory or '.'}/{name}", content) for name, content in contents)


@builtin
def zip_unzip_async(world: World, zip_file: str, target_directory: str) -> int:
    """Extract a ZIP archive. Returns the ID for the Async Save/Load event, whose status is 0, or -1 on failure."""
    if world.part(AsyncGroup).name is not None:
        raise GameError("a ZIP archive cannot be extracted inside a group: call buffer_async_group_end first")
    unpacked = zip_unzip(world, zip_file, target_directory) > 0
    return world.part(AsyncQueue).answer("async_save_load", status=0.0 if unpacked else -1.0)
