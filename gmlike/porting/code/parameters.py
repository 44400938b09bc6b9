"""Giving names to `argument0`, `argument[1]` and so on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import NUMBERED_ARGUMENT
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.code.docstrings import Documentation
from gmlike.porting.code.rewrites import in_sequence, rewrite
from gmlike.porting.inference.facts import constant_index

_MAX_PARAMETERS = 16
_RESERVED = ("self", "other", "global", "all", "noone")


def name_parameters(signature: Signature, documentation: Documentation) -> None:
    """Name each numbered argument after the local that it is copied to, or its doc comment, or its use."""
    _list_to_parameters(signature)
    parameters = signature.node.parameters
    if signature.has_argument_list or not any(NUMBERED_ARGUMENT.fullmatch(each.name) for each in parameters):
        return
    names = _drop_copies(signature)
    taken = {*signature.locals, *_RESERVED}
    documented = [name for name, _ in documentation.parameters] or documentation.call
    for number, parameter in enumerate(parameters):
        if parameter.name not in names and NUMBERED_ARGUMENT.fullmatch(parameter.name):
            candidates = (*documented[number : number + 1], *_names_from_use(signature, parameter.name))
            if name := next((n for n in candidates if n.isidentifier() and n.isascii() and n not in taken), None):
                taken.add(name)
                names[parameter.name] = name
    for node in signature.walk_with_statics():
        if isinstance(node, resolved.Local):
            node.name = names.get(node.name, node.name)
    for number, parameter in enumerate(parameters):
        parameter.name = names.get(parameter.name, parameter.name)
        if number < len(documentation.parameters):
            documentation.parameters[number] = parameter.name, documentation.parameters[number][1]
    signature.locals = {names.get(name, name): None for name in signature.locals}


def _list_to_parameters(signature: Signature) -> None:
    """A function that only has `argument[0]` with a constant index needs no list."""
    nodes, parameters = signature.walk_with_statics(), signature.node.parameters
    numbers = {node: constant_index(node.index) for node in nodes if isinstance(node, resolved.Argument)}
    if not signature.has_argument_list or any(isinstance(node, resolved.ArgumentCount) for node in nodes):
        return
    if any(number is None or number >= _MAX_PARAMETERS for number in numbers.values()):
        return
    added = [f"argument{n}" for n in range(len(parameters), max(filter(None, numbers.values()), default=0) + 1)]
    if not signature.locals.keys().isdisjoint(added):
        return
    signature.has_argument_list = False
    parameters += [tree.Declarator(signature.node.at, name, None) for name in added]
    signature.locals |= dict.fromkeys(added)
    rewrite(signature, lambda n: resolved.Local(n.at, parameters[numbers[n] or 0].name) if n in numbers else n)


def _drop_copies(signature: Signature) -> dict[str, str]:
    """Remove each `var a = argument0` that is all the use of that argument and the first of `a`. Returns the names."""
    nodes, names = signature.walk_with_statics(), dict[str, str]()
    locals_ = [node for node in nodes if isinstance(node, resolved.Local)]
    uses, first = Counter(node.name for node in locals_), {node.name: node for node in reversed(locals_)}
    parameters = {each.name for each in signature.node.parameters}
    copies: set[Node] = set()
    for node in in_sequence(signature.node.body):
        match node:
            case tree.Assign(target=resolved.Local() as target, operator="", value=resolved.Local(name=name)):
                is_argument = name in parameters and NUMBERED_ARGUMENT.fullmatch(name) and uses[name] == 1
                if is_argument and first[target.name] is target and target.name not in parameters:
                    names[name] = target.name
                    copies.add(node)
    rewrite(signature, lambda node: tree.Block(node.at, []) if node in copies else node)
    return names


def _names_from_use(signature: Signature, name: str) -> Iterator[str]:
    def is_it(node: Node) -> bool:
        return isinstance(node, resolved.Local) and node.name == name

    for node in signature.node.walk():
        match node:
            case tree.Assign(target=tree.Member(name=variable), operator="") if is_it(node.value):
                yield variable
            case resolved.DirectCall(function=Builtin() as entry):
                pairs = zip(entry.parameters, node.arguments, strict=False)
                yield from (parameter.name.rstrip("_") for parameter, argument in pairs if is_it(argument))
            case tree.With(target=owner) | tree.Member(owner=owner) if is_it(owner):
                yield "target"
