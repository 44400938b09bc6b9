"""The XML of `.gmx` files, parsed so that GML inside it keeps its lines and columns."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

from gmlike.assets import Code
from gmlike.errors import InputError, Place

# Folders in the resource tree are the only nesting.
MAX_DEPTH = 100

_ESCAPE = re.compile(r"&(#x[0-9a-fA-F]+|#[0-9]+|[a-z]+);")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_ATTRIBUTE = re.compile(rb"""([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_TAG_END = re.compile(rb"""(?:[^>"']|"[^"]*"|'[^']*')*>""")
# A deleted object leaves the number -1 behind, which the editor saves as "self".
_NO_ASSET = ("", "<undefined>", "-1", "self")


@dataclass(frozen=True)
class Source:
    """A file's name and its text as UTF-8, since expat reports byte offsets."""

    file: str
    data: bytes


class Node:
    """An element. Its getters take the name of an attribute or of a child, which the format mixes freely."""

    __slots__ = ("attributes", "children", "content", "end", "line", "source", "start", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], source: Source, line: int, start: int) -> None:
        self.tag, self.attributes, self.source = tag, attributes, source
        self.line, self.start, self.end = line, start, start
        self.children: list[Node] = []
        self.content = ""

    @property
    def place(self) -> Place:
        """Where the element starts."""
        return Place(self.source.file, self.line)

    def child(self, tag: str) -> Node:
        """The first child with this tag; an empty one if there is none."""
        found = next((child for child in self.children if child.tag == tag), None)
        return found or Node(tag, {}, self.source, self.line, self.start)

    def items(self, tag: str) -> list[Node]:
        """The children of the child with this tag."""
        return self.child(tag).children

    def descendants(self, tag: str) -> Iterator[Node]:
        """Every element with this tag inside this one, in the file's order."""
        for child in self.children:
            if child.tag == tag:
                yield child
            else:
                yield from child.descendants(tag)

    def text(self, name: str) -> str:
        """A value as text, without the space around it."""
        return (self.attributes[name] if name in self.attributes else self.child(name).content).strip()

    def reference(self, name: str) -> str | None:
        """The name of an asset, if a value holds one."""
        return None if (text := self.text(name)) in _NO_ASSET else text

    def number(self, name: str, default: float | None = 0) -> float:
        """A finite number, which is required if `default` is None."""
        if not (text := self.text(name)) and default is not None:
            return float(default)
        try:
            # Some versions use the decimal separator of the system's locale.
            number = float(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self._invalid(name, "a number")
        return number

    def integer(self, name: str, default: int | None = 0) -> int:
        """A whole number."""
        return int(self.number(name, default))

    def size(self, name: str, default: int | None = 0) -> int:
        """A whole number that is not negative."""
        if (size := self.integer(name, default)) < 0:
            raise self._invalid(name, "0 or more")
        return size

    def flag(self, name: str, default: bool = False) -> bool:
        """True, which is usually written -1, or false."""
        text = self.text(name).lower()
        return text == "true" if text in ("true", "false") else bool(self.number(name, default))

    def _invalid(self, name: str, expected: str) -> InputError:
        text = self.text(name)
        cause = f"must be {expected}, not '{text[:40]}'" if text else "is missing"
        return InputError(f"is damaged: {name} in <{self.tag}> {cause}", self.child(name).place)

    def code(self, attribute: str | None = None) -> Code:
        """The GML in one of the element's attributes, or else in the element itself."""
        data = self.source.data
        tag = _TAG_END.match(data, self.start)
        start = end = tag.end() if tag else self.start
        if attribute is None:
            end = max(start, self.end)
        else:
            for found in _ATTRIBUTE.finditer(data, self.start, end):
                if found[1].decode() == attribute:
                    start, end = found.span(found.lastindex or 0)
        line = self.line + data.count(b"\n", self.start, start)
        column = len(data[data.rfind(b"\n", 0, start) + 1 : start].decode()) + 1
        raw = Code(data[start:end].decode(), self.source.file, ((0, line, column),))
        if "<" in raw.text:
            # CDATA or a comment, found only in hand-edited files. Use the parser's text, though columns may be off.
            return Code(self.content, raw.file, raw.anchors)
        return _unescaped(raw)


def _unescaped(raw: Code) -> Code:
    _, line, column = raw.anchors[0]
    pieces, anchors = [], [(0, line, column)]
    length = copied = 0
    for escape in _ESCAPE.finditer(raw.text):
        plain, name = raw.text[copied : escape.start()], escape[1]
        character = _ENTITIES.get(name) or chr(int(name[2:], 16) if name[1] == "x" else int(name[1:]))
        if character == "\r":
            character = "" if raw.text.startswith(("\n", "&#xA;", "&#xa;", "&#10;"), escape.end()) else "\n"
        if "\n" in plain:
            line, column = line + plain.count("\n"), -plain.rfind("\n")
        column += len(plain) + len(escape[0])
        pieces += [plain, character]
        length, copied = length + len(plain) + len(character), escape.end()
        anchors.append((length, line, column))
    return Code("".join([*pieces, raw.text[copied:]]), raw.file, tuple(anchors))


def parse(text: str, file: str, root: str) -> Node:
    """Parse a file into its root element, which must have the tag `root`."""
    source = Source(file, text.encode())
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    open_nodes = [Node("", {}, source, 1, 0)]

    def input_error(cause: str) -> InputError:
        return InputError(cause, Place(file, parser.CurrentLineNumber))

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_nodes) > MAX_DEPTH:
            raise input_error(f"is damaged: its elements nest more than {MAX_DEPTH} deep")
        node = Node(tag, attributes, source, parser.CurrentLineNumber, parser.CurrentByteIndex)
        open_nodes[-1].children.append(node)
        open_nodes.append(node)

    def end(_tag: str) -> None:
        open_nodes.pop().end = parser.CurrentByteIndex

    def content(piece: str) -> None:
        if not open_nodes[-1].children:
            open_nodes[-1].content += piece

    def doctype(*_: object) -> None:
        raise input_error("has a DOCTYPE, which GameMaker never writes. XML entities are refused")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = content, doctype
    try:
        parser.Parse(source.data, True)
    except expat.ExpatError as error:
        cause = f"it is not XML ({expat.ErrorString(error.code)})" if text.strip() else "it is empty"
        place = Place(file, error.lineno, error.offset + 1, text.split("\n")[error.lineno - 1], error.offset)
        raise InputError(f"is damaged: {cause}", place) from None
    top = open_nodes[0].children[0]
    if top.tag != root:
        raise InputError(f"is damaged: it holds <{top.tag}> in place of <{root}>", top.place)
    return top
