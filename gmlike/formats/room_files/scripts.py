"""The `scripts` of a room file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmlike.assets import Code, Script
from gmlike.formats.room_files.fields import asset_schema
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.text import read_text
from gmlike.profile import Dialect

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.context import WriteContext

SCRIPT = asset_schema(Script, exclude=("code",), extra=("file", "code", "name"))


def _unnamed(index: int | None) -> str:
    # Since 2.3 only functions have names, and the file's name must not shadow a variable.
    return f"gml_script_{index}"


def read_scripts(nodes: Iterable[Node], names: Names, dialect: Dialect) -> tuple[Script, ...]:
    """Every script, in the order written."""
    scripts: list[Script] = []
    files_read: set[Path] = set()
    for node in nodes:
        is_table = node.is_table
        values = SCRIPT.values(node, names) if is_table else {}
        file = node.get("file").file() if is_table and "code" not in node else None
        if file is not None:
            # Two rooms of a game may list the same script.
            if file.resolve() in files_read:
                continue
            files_read.add(file.resolve())
            code = Code(read_text(file), str(file))
        elif is_table and "file" in node:
            raise node.get("code").key_error("a script's GML comes from 'file' or from 'code', not from both")
        else:
            code = (node.get("code") if is_table else node).code()
        name = names.name_in(node, "a script") if is_table else None
        if values.get("macros_only"):
            name = name or ""
        elif name is None and dialect != "2.3":
            if file is None:
                raise node.error('before 2.3 a script is one function, named by its file: use { file = "NAME.gml" }')
            names.claim(name := node.check_name(file.stem, "a script"), "a script", node)
        index = len(scripts)
        scripts.append(Script(name=_unnamed(index) if name is None else name, index=index, code=code, **values))
    return tuple(scripts)


def write_script(script: Script, context: WriteContext, dialect: Dialect) -> dict[str, Any]:
    """The entry that `read_scripts` reads back."""
    default = "" if script.macros_only else _unnamed(script.index) if dialect == "2.3" else None
    # Error reports identify an unnamed script by its file's name.
    title = "macros" if script.macros_only else Path(script.code.file).stem if script.name == default else script.name
    written = context.child(title).code(script.code, shared=False)
    name_fields = {} if script.name == default else context.name_fields(script.name)
    return name_fields | (written if isinstance(written, dict) else {"code": written}) | SCRIPT.write(script, context)
