"""The values that come into a game's code from outside it: from the engine, from rooms, and from unseen callers."""

from __future__ import annotations

from collections import defaultdict

from gmlike.assets import Code, EventType, Game, Placement, PythonName, SequenceAsset
from gmlike.gml import kinds, resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, required_type
from gmlike.porting.inference import lattice
from gmlike.porting.inference.access import Access
from gmlike.porting.inference.lattice import ANY_OBJECT, UNKNOWN, UNSEEN, Owner, Type, of_kind
from gmlike.values import Value


def _of_data(value: Value) -> Type:
    """The type of a value in a room file. Its numbers arrive as floats."""
    if not isinstance(value, (bool, int, float, str)):
        return Type(UNKNOWN)
    kind = kinds.of_value(value)
    return of_kind(kinds.WHOLE if kind in (kinds.BIT, kinds.SMALL_INT) else kind)


def seed_game(access: Access, game: Game) -> None:
    """Start every event, creation code and script, and set what rooms set."""
    heap, solver = access.heap, access.solver
    scopes: defaultdict[Code | PythonName | None, list[Owner]] = defaultdict(list)
    for asset in game.objects:
        if asset.persistent:
            solver.make_lasting(heap.objects[asset.name])
    for room in game.rooms:
        scopes[room.creation_code].append(Owner("object"))
        for placement in room.instances:
            for code in (placement.overrides, placement.creation_code):
                scopes[code].append(heap.objects[placement.object])
            _place(access, placement)
    for timeline in game.timelines:
        for moment in timeline.moments.values():
            scopes[moment].append(ANY_OBJECT)
    _seed_sequences(access, game)
    _seed_ui_layers(access, game)
    for signature in heap.frames:
        unit = signature.unit
        if signature.is_function:
            continue
        owners = [heap.objects[unit.owner.__asset_name__]] if unit.owner else scopes.get(unit.code, [heap.globals])
        frame, event = heap.reach(signature), unit.event
        solver.add(frame.self, own := solver.join_all(owner.type for owner in owners))
        is_collision = event is not None and event.type == EventType.COLLISION
        solver.add(frame.other, heap.objects.get(str(event.number), ANY_OBJECT).type if event and is_collision else own)


def has_sequences(symbols: Symbols) -> bool:
    """Whether a game has a sequence, or may make one."""
    assets = symbols.surroundings.assets.values()
    return "sequence_create" in symbols.mentioned or any(isinstance(asset, SequenceAsset) for asset in assets)


def _seed_sequences(access: Access, game: Game) -> None:
    """Let sequences call their events and moments, and move any instance, since a game may put any on a track."""
    symbols = access.heap.symbols
    named = (symbols.functions.get(name) for sequence in game.sequences for name in sequence.functions())
    if called := tuple(dict.fromkeys(lattice.Code(each) for each in named if isinstance(each, Signature))):
        access.heap.escape(Type(kinds.FUNCTION, called))
    if has_sequences(symbols):
        access.disturb(ANY_OBJECT)


def _seed_ui_layers(access: Access, game: Game) -> None:
    """Code may put any instance on a UI layer, where it outlasts its room and layout moves it."""
    access.heap.has_ui_layers = bool(game.ui_layers)
    if game.ui_layers:
        access.disturb(ANY_OBJECT)
        for owner in access.heap.objects.values():
            access.solver.make_lasting(owner)


def _place(access: Access, placement: Placement) -> None:
    owner = access.heap.objects[placement.object]
    access.heap.placed[placement.name].append(owner)
    for each in owner.ancestors():
        each.is_placed = True
    # A corner is moved by the sprite's origin.
    sprite = access.heap.symbols.surroundings.assets[placement.object].__settings__.get("sprite")
    across, down = sprite.origin if sprite and placement.by_corner else (0, 0)
    access.place(owner, _of_data(placement.x + across), _of_data(placement.y + down))
    for name, value in (*placement.settings.items(), *placement.variables.items()):
        access.write([owner], 0, name, _of_data(value), None)


def seed_python(access: Access) -> None:
    """Allow for a game's own Python, which may set any variable and call any function."""
    heap = access.heap
    for owner in (heap.globals, ANY_OBJECT):
        heap.expose(owner)
        heap.escape(owner.type)
    access.write_computed([], UNKNOWN, Type(UNKNOWN), None)
    access.read_computed([], UNKNOWN, Node(0))
    heap.escape(Type(kinds.FUNCTION, tuple(lattice.Code(each) for each in heap.frames if each.is_function)))


def seed_unseen_caller(access: Access, signature: Signature) -> None:
    """Let a function be called by code that is not there."""
    frame = access.heap.reach(signature)
    for cell in (frame.self, frame.other, frame.arguments):
        if not cell.type.kind:
            access.solver.add(
                cell, frame.owner.type if cell is frame.self and signature.node.is_constructor else Type(UNSEEN)
            )
    numbers = _used_as_numbers(signature)
    for parameter, cell in zip(signature.node.parameters, frame.passed, strict=True):
        access.solver.add(cell, Type(kinds.FLOAT | kinds.SMALL_INT if parameter.name in numbers else UNSEEN))


def _used_as_numbers(signature: Signature) -> set[str]:
    """The locals that a function does arithmetic on, and that it never treats as anything else."""
    numbers: list[Node] = []
    others: list[Node] = []
    for node in signature.node.walk():
        match node:
            case tree.Binary(operator="-" | "*" | "/" | "%" | "div") | tree.Unary(operator="-"):
                numbers += node.children()
            case tree.Binary() if any(isinstance(n, tree.Literal) for n in node.children()):
                literal = next(n for n in node.children() if isinstance(n, tree.Literal))
                if not isinstance(literal.value, float):
                    others += node.children()
                elif node.operator in ("+", "<", "<=", ">", ">="):
                    numbers += node.children()
            case tree.Binary(operator="==" | "!=" | "??") | tree.Member() | tree.With() | tree.Call():
                others += node.children() if isinstance(node, tree.Binary) else node.children()[:1]
            case tree.Index():
                others.append(node.container)
                numbers += node.keys if node.accessor in ("", "@", "|", "#") else ()
            case resolved.DirectCall(function=Builtin() as entry):
                for parameter, argument in zip(entry.parameters, node.arguments, strict=False):
                    if required_type(parameter)[0] in (float, int):
                        numbers.append(argument)
                    elif entry.name.startswith("is_") or parameter.name != "value_or_format":
                        others.append(argument)

    def names(nodes: list[Node]) -> set[str]:
        return {node.name for node in nodes if isinstance(node, resolved.Local)}

    return names(numbers) - names(others)
