"""Codecs and schemas for the values in a room file. One definition serves both reading and writing."""

from __future__ import annotations

import dataclasses
import re
import sys
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from gmlike.assets import Code, File, PythonName
from gmlike.formats.room_files.keys import TOP_LEVEL_HINTS
from gmlike.formats.room_files.nodes import MAX_NUMBER, Node

if TYPE_CHECKING:
    from gmlike.formats.room_files.names import Names
    from gmlike.formats.room_files.writing.context import WriteContext

T = TypeVar("T")


class Codec(NamedTuple):
    """Converts a value in a file to an asset's value, and back to plain data."""

    read: Callable[[Node, Names], Any]
    write: Callable[[Any, WriteContext], Any] = lambda value, context: value


def int_if_whole(number: float) -> float:
    """The number as an int if it is whole. -0.0 stays a float, to keep its sign."""
    return int(number) if number % 1 == 0 and abs(number) < 2**53 and repr(number) != "-0.0" else number


def number(minimum: float = -MAX_NUMBER, maximum: float = MAX_NUMBER) -> Codec:
    """A number within bounds."""
    return Codec(lambda node, _: node.number(minimum, maximum), lambda value, _: int_if_whole(value))


def integer(minimum: int = -MAX_NUMBER, maximum: int = MAX_NUMBER) -> Codec:
    """A whole number within bounds."""
    return Codec(lambda node, _: node.integer(minimum, maximum))


def choice(words: Collection[str]) -> Codec:
    """One of a fixed set of strings."""
    return Codec(lambda node, _: node.choice(words))


def list_of(item: Codec, expected: str = "a list", length: Collection[int] | None = None) -> Codec:
    """A list of one type of value, stored as a tuple."""
    return Codec(
        lambda node, names: tuple(item.read(each, names) for each in node.items(expected, length)),
        lambda values, context: [item.write(value, context.child(index)) for index, value in enumerate(values)],
    )


def tuple_of(expected: str, *items: Codec, defaults: tuple[Any, ...] = ()) -> Codec:
    """A fixed-length list with a codec for each position. The items in `defaults` come last, and may all be omitted."""
    min_length = len(items) - len(defaults)

    def read(node: Node, names: Names) -> tuple[Any, ...]:
        nodes = node.items(expected, (min_length, len(items)))
        values = tuple(item.read(each, names) for item, each in zip(items, nodes, strict=False))
        return values + defaults if len(values) == min_length else values

    def write(values: tuple[Any, ...], context: WriteContext) -> list[Any]:
        written = values[:min_length] if values[min_length:] == defaults else values
        return [item.write(value, context) for item, value in zip(items, written, strict=False)]

    return Codec(read, write)


def dict_of(item: Codec) -> Codec:
    """A table with arbitrary keys."""
    return Codec(
        lambda node, names: {key: item.read(each, names) for key, each in node.entries().items()},
        lambda table, context: {key: item.write(value, context.child(key)) for key, value in table.items()},
    )


def int_dict_of(item: Codec, what: str) -> Codec:
    """A table with integer keys, stored in sorted order."""

    def read(node: Node, names: Names) -> dict[int, Any]:
        table = {}
        for key, each in node.entries().items():
            if not re.fullmatch(r"0|-?[1-9][0-9]{0,9}", key):
                raise each.key_error(f"a key here is {what}, not '{key}'")
            table[int(key)] = item.read(each, names)
        return dict(sorted(table.items()))

    return Codec(read, lambda table, context: dict_of(item).write({str(key): table[key] for key in table}, context))


def _read_rgb(node: Node, names: Names) -> tuple[int, ...]:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text := node.text('"#rrggbb"')):
        raise node.mismatch('"#rrggbb"')
    return tuple(bytes.fromhex(text[1:]))


def _read_python(node: Node, names: Names) -> PythonName:
    file, _, name = node.text('"file.py:name"').rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise node.mismatch('"file.py:name"')
    return PythonName(node.file(file), name, node.place())


def _read_routine(node: Node, names: Names) -> Code | PythonName:
    if node.is_table and "python" in node.table(("file", "python")):
        return _read_python(node.table(("python",)).get("python"), names)
    return node.code()


def _write_routine(routine: Code | PythonName, context: WriteContext) -> Any:
    return context.code(routine) if isinstance(routine, Code) else {"python": context.python(routine)}


NUMBER = number()
FINITE = number(-sys.float_info.max, sys.float_info.max)
INTEGER = integer()
FLAG = Codec(lambda node, _: node.flag())
TEXT = Codec(lambda node, _: node.text())
TEXTS = list_of(TEXT, "a list of strings")
RGB = Codec(_read_rgb, lambda colour, _: "#" + bytes(colour).hex())
COLOUR = Codec(
    lambda node, names: int.from_bytes(_read_rgb(node, names), "little"),
    lambda colour, _: "#" + int(colour).to_bytes(3, "little").hex(),
)
FILE = Codec(lambda node, _: File(node.file()), lambda file, context: context.file(file))
PYTHON = Codec(_read_python, lambda name, context: context.python(name))
ROUTINE = Codec(_read_routine, _write_routine)
SPRITE = Codec(lambda node, names: names.sprite(node), lambda sprite, context: context.key_of(sprite))
OBJECT = Codec(lambda node, names: names.object(node), lambda name, context: context.key_of_object(name))

_BY_ANNOTATION = {"float": NUMBER, "int": INTEGER, "bool": FLAG, "str": TEXT, "tuple[str, ...]": TEXTS}


class Schema(Generic[T]):
    """Maps a dataclass to a table with a key for each field. A field at its default is not written.

    A field's codec comes from `codecs`, or else from its annotation. The caller handles the fields in `exclude` and
    the keys in `extra`.
    """

    def __init__(
        self,
        cls: type[T],
        codecs: Mapping[str, Codec] | None = None,
        *,
        exclude: Collection[str] = (),
        extra: Collection[str] = (),
        defaults: Mapping[str, Any] | None = None,
        hints: Mapping[str, str] = TOP_LEVEL_HINTS,
    ) -> None:
        assert dataclasses.is_dataclass(cls)
        self.cls: type[T] = cls
        self.exclude = exclude
        self.codecs: dict[str, Codec] = {}
        self._defaults: dict[str, Any] = {}
        # Defaults that differ from the class's own: floats where it has ints, and the `defaults` argument.
        self._initial: dict[str, Any] = {}
        self._hints = hints
        for field in dataclasses.fields(cls):
            codec = (codecs or {}).get(field.name) or _BY_ANNOTATION.get(str(field.type).removesuffix(" | None"))
            if codec is None or field.name in exclude:
                continue
            self.codecs[field.name] = codec
            if field.default_factory is not dataclasses.MISSING:
                self._defaults[field.name] = field.default_factory()
            elif field.default is not dataclasses.MISSING:
                self._defaults[field.name] = field.default
                if field.type == "float":
                    self._initial[field.name] = float(field.default)
        self._initial |= defaults or {}
        self._defaults |= self._initial
        self._required = [name for name in self.codecs if name not in self._defaults]
        self.keys = dict.fromkeys((*self.codecs, *extra))

    def values(self, node: Node, names: Names, **known: Any) -> dict[str, Any]:
        """The field values in a table, merged over those in `known`."""
        values = self._initial | known
        for key, value in node.table(self.keys, self._hints).value.items():
            if value is not None and key in self.codecs:
                values[key] = self.codecs[key].read(Node(node.document, value, node, key), names)
        for key in self._required:
            if key not in values:
                # Reading the missing key raises an error that says what is expected.
                values[key] = self.codecs[key].read(node.get(key), names)
        return values

    def read(self, node: Node, names: Names, **known: Any) -> T:
        """Build the dataclass from a table."""
        return self.cls(**self.values(node, names, **known))

    def write(self, record: T, context: WriteContext) -> dict[str, Any]:
        """The table for an instance of the dataclass."""
        table = {}
        for key, codec in self.codecs.items():
            value = getattr(record, key)
            if key not in self._defaults or value != self._defaults[key] or repr(value) == "-0.0":
                table[key] = codec.write(value, context.child(key))
        return table

    @property
    def codec(self) -> Codec:
        """A codec for nesting this table in another."""
        return Codec(self.read, self.write)


def asset_schema(cls: type[T], codecs: Mapping[str, Codec] | None = None, **options: Any) -> Schema[T]:
    """The schema of an asset, which gets its name from its table's key and its index from its position."""
    options["exclude"] = ("name", "index", *options.get("exclude", ()))
    options["extra"] = (*options.get("extra", ()), "exact_name")
    return Schema(cls, codecs, **options)
