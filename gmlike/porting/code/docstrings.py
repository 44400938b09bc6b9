"""A function's doc comments: finding them, reading their tags, and writing them as a docstring."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field

from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.tidying import is_boilerplate

_TAG = re.compile(r"@(\w+)\s*(?:\{[^}]*\})?\s*(.*)")
_PARAMETER = re.compile(r"[\[<]?(\w+)(?:\s*=[^\]]*\])?[\]>]?[*:,]?\s*(?:\{[^}]*\})?\s*-?\s*(.*)")
_CALL = re.compile(r"(\w+)\s*\((.*)\);?")
_STATIC = re.compile(r"static\s+")


@dataclass
class Documentation:
    """What a function's comments say."""

    # Ordinary comments just above it.
    preamble: list[tree.Comment] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    # Each parameter's name and description.
    parameters: list[tuple[str, str]] = field(default_factory=list)
    # The parameters' names in a line such as `move(speed, angle)`.
    call: list[str] = field(default_factory=list)
    returns: str = ""

    def read(self, comment: tree.Comment, name: str) -> None:
        """Add a doc comment of the function of this name."""
        text = comment.text.removesuffix("*/")
        for line in (each.strip().lstrip("/*").strip() for each in text.splitlines()):
            tag, rest = (found[1].lower(), found[2]) if (found := _TAG.fullmatch(line)) else ("description", line)
            if (call := _CALL.fullmatch(rest)) and (call[1] == name or tag.startswith("func")):
                self.call = [each.strip(" []") for each in call[2].split(",")]
            elif tag in ("param", "parameter", "arg", "argument") and (parameter := _PARAMETER.fullmatch(rest)):
                self.parameters.append((parameter[1], parameter[2]))
            elif tag in ("return", "returns"):
                self.returns = rest or self.returns
            elif not tag.startswith("func") and not (rest and is_boilerplate(rest if tag.startswith("desc") else line)):
                self.lines.append(rest if tag.startswith("desc") else line)

    def docstring(self, indent: int) -> str:
        """The text of the docstring, for a body at this many levels of indentation."""
        described = [f"    {name}: {text}" for name, text in self.parameters if text]
        sections = ["\n".join(self.lines).strip()]
        sections += ["\n".join(["Args:", *described])] if described else []
        sections += [f"Returns:\n    {self.returns}"] if self.returns else []
        lines = re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, sections))).split("\n")
        lines = ["".join(c if c.isprintable() else " " for c in line) for line in lines]
        first, *rest = lines
        margin = "    " * indent
        return "\n".join([first, *(line and margin + line for line in rest), margin]) if rest else first


def _is_documentation(node: Node) -> bool:
    return isinstance(node, tree.Comment) and node.own_line and node.text.startswith(("///", "/**"))


def take_documentation(symbols: Symbols) -> defaultdict[Signature, Documentation]:
    """Take each function's doc comments out of the code, with any other comments just above it."""
    found: defaultdict[Signature, Documentation] = defaultdict(Documentation)
    declared = {(s.unit, s.node.at): s for s in symbols.functions.values() if isinstance(s, Signature)}
    for signature in symbols.signatures.values():
        body, above = signature.node.body, list[tree.Comment]()
        taken: set[Node] = set()
        for node in body:
            if isinstance(node, tree.Comment):
                above = [*above, node] if node.own_line and not node.text.startswith("#") else []
                continue
            if function := declared.get((signature.unit, node.at)) or _defined_by(node, signature):
                taken.update(above if function is not signature else ())
                for comment in above if function is not signature else ():
                    if _is_documentation(comment):
                        found[function].read(comment, function.name)
                    else:
                        found[function].preamble.append(comment)
            above = []
        for node in body if signature.is_function or signature.unit.role == "event" else ():
            if node in taken or not isinstance(node, tree.Comment):
                break
            if _is_documentation(node):
                found[signature].read(node, signature.name)
                taken.add(node)
        body[:] = [node for node in body if node not in taken]
    return found


def _defined_by(node: Node, signature: Signature) -> Signature | None:
    match node:
        case tree.Assign(value=resolved.MethodValue(function=function)):
            return function
        case tree.Block(body=[]) if word := _STATIC.match(signature.unit.code.text, node.at):
            values = (static.value for static in signature.statics if static.at == word.end())
            return next((value.function for value in values if isinstance(value, resolved.MethodValue)), None)
    return None
