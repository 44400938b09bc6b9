"""Extensions: their files, their version and their options."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from gmlike.assets.extensions import Extension, Scalar
from gmlike.formats.projects.files import ProjectFiles
from gmlike.formats.projects.scripts import STRING_RESULT, Constant, ExtensionFile, native_files
from gmlike.formats.projects.yy.records import Record, parse
from gmlike.formats.projects.yy.resources import Resource
from gmlike.values import leading_number

# Values of "optType". The others hold text.
_FLAG, _NUMBER, _LABEL = 0, 1, 5


def extension_files(extension: Resource) -> Iterator[ExtensionFile]:
    """The files of an extension. Where several define a function in GML, the one for Windows keeps it."""
    parts = list(_all_files(extension))
    on_windows = {name for part in parts if part.is_copied_to("windows") for name in part.functions}
    for part in parts:
        is_fallback = part.is_gml and not part.is_copied_to("windows")
        kept = {name: inner for name, inner in part.functions.items() if not (is_fallback and name in on_windows)}
        yield replace(part, functions=kept)


def _all_files(extension: Resource) -> Iterator[ExtensionFile]:
    for entry in extension.record.records("files"):
        functions = entry.records("functions")
        yield ExtensionFile(
            place=entry.place,
            folder=extension.folder,
            name=entry.text("filename"),
            functions={function.name: function.text("externalName") for function in functions},
            string_functions=[each.name for each in functions if each.integer("returnType") == STRING_RESULT],
            constants=[
                Constant(constant.text("constantName") or constant.name, constant.text("value"), constant.value_line)
                for constant in entry.records("constants")
            ],
            init=entry.text("init"),
            proxies=[proxy.text("proxyName") or proxy.name for proxy in entry.records("ProxyFiles")],
            copied_to=_copied_to(extension.record) & _copied_to(entry),
        )


def _copied_to(record: Record) -> int:
    # This has 64 bits, of which a float would lose the low ones.
    mask = record.data.get("copyToTargets")
    return mask if isinstance(mask, int) else -1


def read_extension(files: ProjectFiles, extension: Resource) -> Extension:
    """An extension, with the values that its options have in the default configuration."""
    file = files.find("options/extensions", f"{extension.name}.json")
    chosen = parse(files.text(file) if file else "{}", str(file)).record("configurables")
    options = [option for option in extension.record.records("options") if option.integer("optType") != _LABEL]
    return Extension(
        version=extension.record.text("extensionVersion", "version", default=Extension.version),
        options={option.name: _value(option, chosen.record(option.text("guid"))) for option in options},
        native_files=native_files(files, extension_files(extension)),
    )


def _value(option: Record, chosen: Record) -> Scalar:
    text = chosen.record("Default").text("value", default=option.text("defaultValue"))
    kind = option.integer("optType")
    if kind == _FLAG:
        return text.lower() == "true"
    return leading_number(text) or 0.0 if kind == _NUMBER else text
