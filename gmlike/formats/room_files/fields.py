"""How each kind of value is spelled in a room file. One description serves both reading and writing."""

from __future__ import annotations

import dataclasses
import re
import sys
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from gmlike.assets import Code, File, PythonName
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.nodes import LARGEST, Node

if TYPE_CHECKING:
    from gmlike.formats.room_files.names import Names
    from gmlike.formats.room_files.writing.outlet import Outlet

T = TypeVar("T")


class Kind(NamedTuple):
    """A way from a file's value to an asset's, and back to plain data."""

    read: Callable[[Node, Names], Any]
    write: Callable[[Any, Outlet], Any] = lambda value, outlet: value


def tidy(number: float) -> float:
    """A number without decimals if it is whole. Minus zero keeps its sign."""
    return int(number) if number % 1 == 0 and abs(number) < 2**53 and repr(number) != "-0.0" else number


def number(lowest: float = -LARGEST, highest: float = LARGEST) -> Kind:
    """A number within bounds."""
    return Kind(lambda node, _: node.number(lowest, highest), lambda value, _: tidy(value))


def whole(lowest: int = -LARGEST, highest: int = LARGEST) -> Kind:
    """A whole number within bounds."""
    return Kind(lambda node, _: node.integer(lowest, highest))


def choice(words: Collection[str]) -> Kind:
    """One of some fixed words."""
    return Kind(lambda node, _: node.choice(words))


def listing(item: Kind, need: str = "a list", length: Collection[int] | None = None) -> Kind:
    """A list of one kind of value, held as a tuple."""
    return Kind(
        lambda node, names: tuple(item.read(each, names) for each in node.items(need, length)),
        lambda values, outlet: [item.write(value, outlet.within(index)) for index, value in enumerate(values)],
    )


def row(need: str, *items: Kind, defaults: tuple[Any, ...] = ()) -> Kind:
    """A short list in which each place has a meaning. The last places may be left out together, for `defaults`."""
    short = len(items) - len(defaults)

    def read(node: Node, names: Names) -> tuple[Any, ...]:
        nodes = node.items(need, (short, len(items)))
        values = tuple(item.read(each, names) for item, each in zip(items, nodes, strict=False))
        return values + defaults if len(values) == short else values

    def write(values: tuple[Any, ...], outlet: Outlet) -> list[Any]:
        given = values[:short] if values[short:] == defaults else values
        return [item.write(value, outlet) for item, value in zip(items, given, strict=False)]

    return Kind(read, write)


def by_text(item: Kind) -> Kind:
    """A table whose keys are the author's own."""
    return Kind(
        lambda node, names: {key: item.read(each, names) for key, each in node.entries().items()},
        lambda table, outlet: {key: item.write(value, outlet.within(key)) for key, value in table.items()},
    )


def by_number(item: Kind, what: str) -> Kind:
    """A table whose keys are whole numbers, held in rising order."""

    def read(node: Node, names: Names) -> dict[int, Any]:
        table = {}
        for key, each in node.entries().items():
            if not re.fullmatch(r"0|-?[1-9][0-9]{0,9}", key):
                raise each.key_error(f"a key here is {what}, not '{key}'")
            table[int(key)] = item.read(each, names)
        return dict(sorted(table.items()))

    return Kind(read, lambda table, outlet: by_text(item).write({str(key): table[key] for key in table}, outlet))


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


def _write_routine(routine: Code | PythonName, outlet: Outlet) -> Any:
    return outlet.code(routine) if isinstance(routine, Code) else {"python": outlet.python(routine)}


NUMBER = number()
FINITE = number(-sys.float_info.max, sys.float_info.max)
WHOLE = whole()
FLAG = Kind(lambda node, _: node.flag())
TEXT = Kind(lambda node, _: node.text())
TEXTS = listing(TEXT, "a list of strings")
RGB = Kind(_read_rgb, lambda colour, _: "#" + bytes(colour).hex())
COLOUR = Kind(
    lambda node, names: int.from_bytes(_read_rgb(node, names), "little"),
    lambda colour, _: "#" + int(colour).to_bytes(3, "little").hex(),
)
FILE = Kind(lambda node, _: File(node.file()), lambda file, outlet: outlet.file(file))
PYTHON = Kind(_read_python, lambda name, outlet: outlet.python(name))
ROUTINE = Kind(_read_routine, _write_routine)
SPRITE = Kind(lambda node, names: names.sprite(node), lambda sprite, outlet: outlet.key_of(sprite))
OBJECT = Kind(lambda node, names: names.object(node), lambda name, outlet: outlet.key_of_object(name))

_BY_ANNOTATION = {"float": NUMBER, "int": WHOLE, "bool": FLAG, "str": TEXT, "tuple[str, ...]": TEXTS}


class Record(Generic[T]):
    """A dataclass as a table with a key for each field. A field at its default is left out.

    A field's kind is in `kinds`, or else follows from its annotation. The caller sees to the fields in `apart`, and to
    the keys in `extra`.
    """

    def __init__(
        self,
        cls: type[T],
        kinds: Mapping[str, Kind] | None = None,
        *,
        apart: Collection[str] = (),
        extra: Collection[str] = (),
        defaults: Mapping[str, Any] | None = None,
        advice: Mapping[str, str] = MISPLACED,
    ) -> None:
        assert dataclasses.is_dataclass(cls)
        self.cls: type[T] = cls
        self.apart = apart
        self.kinds: dict[str, Kind] = {}
        self._defaults: dict[str, Any] = {}
        self._advice = advice
        for field in dataclasses.fields(cls):
            kind = (kinds or {}).get(field.name) or _BY_ANNOTATION.get(str(field.type).removesuffix(" | None"))
            if kind is None or field.name in apart:
                continue
            self.kinds[field.name] = kind
            if field.default_factory is not dataclasses.MISSING:
                self._defaults[field.name] = field.default_factory()
            elif field.default is not dataclasses.MISSING:
                self._defaults[field.name] = field.default
        # What the class would not fill in as a file does.
        self._start = {
            field.name: float(self._defaults[field.name])
            for field in dataclasses.fields(cls)
            if field.type == "float" and field.name in self._defaults
        } | dict(defaults or {})
        self._defaults |= self._start
        self._required = [name for name in self.kinds if name not in self._defaults]
        self.keys = dict.fromkeys((*self.kinds, *extra))

    def values(self, node: Node, names: Names, **known: Any) -> dict[str, Any]:
        """The fields that a table gives, on top of those that are `known`."""
        values = self._start | known
        for key, value in node.table(self.keys, self._advice).value.items():
            if value is not None and key in self.kinds:
                values[key] = self.kinds[key].read(Node(node.document, value, node, key), names)
        for key in self._required:
            if key not in values:
                # Reading what is not there says what is needed.
                values[key] = self.kinds[key].read(node.get(key), names)
        return values

    def read(self, node: Node, names: Names, **known: Any) -> T:
        """What a table describes."""
        return self.cls(**self.values(node, names, **known))

    def write(self, record: T, outlet: Outlet) -> dict[str, Any]:
        """The table that describes a record."""
        table = {}
        for key, kind in self.kinds.items():
            value = getattr(record, key)
            if key not in self._defaults or value != self._defaults[key] or repr(value) == "-0.0":
                table[key] = kind.write(value, outlet.within(key))
        return table

    @property
    def kind(self) -> Kind:
        """The record as the value of another's field."""
        return Kind(self.read, self.write)


def asset_record(cls: type[T], kinds: Mapping[str, Kind] | None = None, **options: Any) -> Record[T]:
    """The record of an asset, which gets its name from its table's key and its index from its position."""
    options["apart"] = ("name", "index", *options.get("apart", ()))
    options["extra"] = (*options.get("extra", ()), "exact_name")
    return Record(cls, kinds, **options)
