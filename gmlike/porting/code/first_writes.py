"""Whether a variable is sure to have been assigned by the time that some code runs."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.assets import EventType
from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.rewrites import in_sequence, inside_with, may_return
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import Owner


def is_set_before(variable: Node, user: Signature, types: GameTypes) -> bool:
    """Whether a variable in a function has been assigned, earlier in that function or in a Create event."""
    return all(
        any(_comes_first(write, variable, user, types) for write in types.writes_to(cell))
        for cell in types.cells_of(variable)
    )


def is_set_once_created(write: Node, writer: Signature, user: Signature, types: GameTypes, others: list[Owner]) -> bool:
    """Whether every instance of the writer's object, but for `others`, has run a statement whenever `user` runs."""
    if not (writer.unit.owner and _is_create(writer)) or user in types.calls.at_creation:
        return False
    home = types.heap.objects[writer.unit.owner.__asset_name__]
    exempt = [each for each in others if each not in home.ancestors()]
    return _is_reached(write, writer, user, types) and _runs_create(home, home, user, types, exempt)


def _comes_first(write: Node | None, variable: Node, user: Signature, types: GameTypes) -> bool:
    if isinstance(write, tree.Declarator):
        return True
    if not isinstance(write, tree.Assign) or write not in types.facts.contexts:
        return False
    writer = types.facts.contexts[write].signature
    if write not in in_sequence(writer.node.body):
        return False
    if not isinstance(variable, tree.Member):
        return writer is user and write.at < variable.at
    if not (isinstance(write.target, tree.Member) and isinstance(scope := write.target.owner, resolved.Keyword)):
        return False
    if writer is user:
        is_same = scope.word == "global" or variable not in inside_with(user)
        return is_same and resolved.is_keyword(variable.owner, scope.word) and write.at < variable.at
    if not (scope.word == "self" and writer.unit.owner and _is_create(writer) and user.event):
        return False
    if user.event.type in (EventType.CREATE, EventType.PRE_CREATE) or not _is_reached(write, writer, user, types):
        return False
    home = types.heap.objects[writer.unit.owner.__asset_name__]
    return all(_runs_create(owner, home, user, types) for owner in types.type_of(variable.owner).each(Owner))


def _is_create(signature: Signature) -> bool:
    return signature.event is not None and signature.event.type == EventType.CREATE


def _is_reached(statement: Node, writer: Signature, user: Signature, types: GameTypes) -> bool:
    """Whether a function always gets to one of its statements, without running `user` on the way."""
    body = list(in_sequence(writer.node.body))
    before = body[: body.index(statement)]
    return not may_return(before) and user not in types.calls.reached_from(before)


def _runs_create(owner: Owner, home: Owner, user: Signature, types: GameTypes, exempt: Sequence[Owner] = ()) -> bool:
    """Whether every instance of an owner runs the Create event of `home` before `user`."""
    if home not in owner.ancestors() or any(each.aliases for each in owner.lineage()):
        return False
    below = {each.name for each in owner.lineage() if each is not home and home in each.ancestors()}
    below -= {each.name for top in exempt for each in (top, *top.descendants())}
    for create in filter(_is_create, types.heap.frames if below else ()):
        if create.unit.owner and create.unit.owner.__asset_name__ in below:
            statements = (node for node in in_sequence(create.node.body) if isinstance(node, tree.Evaluate))
            inherit = next((node for node in statements if isinstance(node.value, resolved.Inherit)), None)
            if inherit is None or not _is_reached(inherit, create, user, types):
                return False
    return True
