"""The types that go through built-ins.

Most are known from their annotations alone. One that holds or calls the game's values needs a model here. Without one
its arguments escape and its result is unknown, which is safe.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from gmlike.assets import Asset, EventType
from gmlike.engine.instance import Instance
from gmlike.gml import kinds, resolved
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, required_type
from gmlike.porting.inference.access import ANY_NUMBER
from gmlike.porting.inference.calls import Argument, Calls
from gmlike.porting.inference.facts import Context, Events, constant_index
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    ANY_SCRIPT,
    ANY_TEXT,
    UNKNOWN,
    UNSEEN,
    UNTRACKED,
    Code,
    Collection,
    Name,
    ObjectOf,
    Owner,
    Type,
    of_kind,
)
from gmlike.values import Handle, Int64

_SIMPLE: dict[object, int] = {
    float: kinds.FLOAT, int: kinds.SMALL_INT, bool: kinds.BOOL, str: kinds.STRING, Int64: kinds.INT64,
    None: kinds.UNDEFINED, NoneType: kinds.UNDEFINED,
}  # fmt: skip
_CREATING = (EventType.PRE_CREATE, EventType.CREATE)
_DESTROYING = (EventType.DESTROY, EventType.CLEANUP)
_CALLBACK = re.compile(r"func|callback|method|^scr")
_UNDEFINED = Type(kinds.UNDEFINED)


class Call(NamedTuple):
    """One call of a built-in."""

    entry: Builtin
    arguments: list[Argument]
    node: Node
    context: Context

    def named(self, *names: str) -> list[Argument]:
        """The arguments for the parameters of these names."""
        parameters = self.entry.parameters
        numbered = enumerate(self.arguments if parameters else ())
        return [each for n, each in numbered if parameters[min(n, len(parameters) - 1)].name in names]

    def type(self, *names: str) -> Type:
        """The type of the first such argument; undefined if it is left out."""
        return next((each.type for each in self.named(*names)), _UNDEFINED)

    @property
    def first(self) -> Type:
        """The type of its first argument."""
        return self.arguments[0].type if self.arguments else _UNDEFINED


# A model returns the type of the result, or None to go by the annotation.
Model = Callable[["Library", Call], "Type | None"]
_MODELS: list[tuple[re.Pattern[str], Model]] = []


def _model(pattern: str) -> Callable[[Model], Model]:
    def register(model: Model) -> Model:
        _MODELS.append((re.compile(pattern), model))
        return model

    return register


class Library:
    """Applies the models."""

    def __init__(self, calls: Calls) -> None:
        self.calls, self.access = calls, calls.access
        self.heap, self.facts, self.solver = calls.heap, calls.facts, calls.solver
        self._models: dict[str, Model] = {}
        self._parsed: Type | None = None

    def call(self, call: Call) -> Type:
        """The type of a call's result."""
        name = call.entry.name
        if name not in self._models:
            self._models[name] = next((model for names, model in _MODELS if names.fullmatch(name)), _by_default)
        result = self._models[name](self, call)
        return self.declared_result(call) if result is None else result

    def declared_result(self, call: Call) -> Type:
        """The type of a call's result by its annotation."""
        entry = call.entry
        if entry.returns is not float:
            return self._declared(entry.returns, call.node, 0)
        if entry.traits.get("whole"):
            return Type(kinds.WHOLE)
        passed = [each.type.plain_kind if each.type.kind else kinds.NOTHING for each in call.arguments]
        return Type(kinds.of_result(entry, passed))

    def _declared(self, annotation: Any, node: Node, depth: int) -> Type:
        origin, members = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            return self.solver.join_all(self._declared(member, node, depth) for member in members)
        if origin is list:
            return self.new_array(node, Argument(self._declared(members[0], node, depth + 1)), depth=depth)
        if origin is type:
            return Type(kinds.ASSET, (ObjectOf(ANY_OBJECT),))
        if annotation is Instance:
            return ANY_OBJECT.type
        if isinstance(annotation, type) and issubclass(annotation, (Asset, Handle)):
            return Type(kinds.ASSET, (annotation,))
        return of_kind(_SIMPLE.get(annotation, UNKNOWN))

    def new_array(self, node: Node, element: Argument, length: int = 0, depth: int = 0) -> Type:
        """The type of an array that a built-in makes."""
        array = self.access.made_at(node, depth=depth)
        self.facts.lengths[array] = length
        self.facts.flat.add(array)
        self.access.put(array.element, *element)
        return Type(kinds.ARRAY, (array,))

    def owners(self, value: Type, call: Call) -> tuple[list[Owner], int]:
        """What an argument that names a struct, an instance or an object may mean."""
        return self.access.owners(value, call.node, call.context)

    def objects(self, target: Type, call: Call) -> list[Owner]:
        """The objects whose instances a target may mean. A list of targets means what its members do."""
        owners, untracked = self.owners(target, call)
        if target.collection():
            owners.append(ANY_OBJECT)
        return [owner for owner in owners if owner.sort == "object"] + ([ANY_OBJECT] if untracked else [])

    def callers(self, call: Call) -> list[Owner]:
        """The objects whose instances may be `self`."""
        return self.objects(self.solver.read(call.context.self), call)

    def instances(self, target: Type, call: Call) -> Type:
        """The type of an instance that a query finds."""
        if target.kind & UNSEEN:
            return Type(UNSEEN)
        found = self.solver.join_all(owner.type for owner in self.objects(target, call))
        # A query finds a tile map, too.
        return self.solver.join(found, Type(kinds.ASSET, (Handle,))) if Handle in target.atoms else found

    def lifecycle(self, call: Call, owners: list[Owner], *, creates: bool = False, removes: bool = False) -> None:
        """Note that a call creates or removes instances, and runs the events for that."""
        activity = self.facts.activities[call.node]
        for owner in owners:
            if creates:
                activity.creates.add(owner)
                activity.callees[Events(owner, _CREATING)] = False
            if removes:
                activity.removes.add(owner)
                activity.callees[Events(owner, _DESTROYING)] = False

    def parsed(self) -> Type:
        """The type of parsed JSON. Any of it may be a reference to an instance or an asset, but seldom is."""
        if self._parsed is None:
            struct, array = Owner("literal", is_reflected=True), Collection("array")
            scalars = kinds.FLOAT | kinds.INT64 | kinds.BOOL | kinds.STRING | kinds.UNDEFINED | kinds.OTHER
            self._parsed = Type(scalars | ANY_TEXT | kinds.STRUCT | kinds.ARRAY, (struct, array))
            self.facts.lengths[array] = 0
            for cell in (struct.computed, array.element):
                self.solver.add(cell, self._parsed)
        return self._parsed


def _by_default(library: Library, call: Call) -> Type | None:
    entry, result = call.entry, library.declared_result(call)
    only_looks = entry.effect != "changes" and not result.kind & (UNKNOWN | kinds.ARRAY)
    for number, (value, _) in enumerate(call.arguments):
        parameter = entry.parameters[min(number, len(entry.parameters) - 1)]
        library.facts.shown.update(dict.fromkeys(value.atoms))
        if only_looks or required_type(parameter)[0] in _SIMPLE:
            continue
        library.heap.escape(value)
        if value.kind & (kinds.FUNCTION | kinds.METHOD) or (
            value.kind & UNTRACKED and _CALLBACK.search(parameter.name)
        ):
            activity = library.facts.activities[call.node]
            activity.calls_unknown = activity.reads_other = True
    return result


@_model(r"typeof|is_\w+|script_exists|instance_(exists|number)")
@_model(r"array_(length(_[12]d)?|height_2d|equals|get_index|contains(_ext)?|(reverse|shuffle)_ext)")
def _only_looks(library: Library, call: Call) -> None:
    pass


@_model("choose")
def _choose(library: Library, call: Call) -> Type:
    return library.solver.join_all(each.type for each in call.arguments) if call.arguments else Type(UNKNOWN)


@_model("asset_get_index")
def _find_asset(library: Library, call: Call) -> Type:
    return Type(UNKNOWN | ANY_SCRIPT)


# Instances


@_model(r"instance_(place|position|nearest|furthest|find)|collision_(point|line|rectangle|circle|ellipse)")
def _find_instance(library: Library, call: Call) -> Type:
    return library.solver.join(library.instances(call.type("obj"), call), Type(kinds.NO_INSTANCE))


@_model(r"(instance_(place|position)|collision_(point|line|rectangle|circle|ellipse))_list")
def _list_instances(library: Library, call: Call) -> None:
    library.access.add_element(call.type("list"), library.instances(call.type("obj"), call), None, "list")


@_model(r"instance_create(_depth|_layer)?")
def _create(library: Library, call: Call) -> Type:
    access, target = library.access, call.type("obj")
    owners = [each.owner for each in target.each(ObjectOf)]
    owners += [ANY_OBJECT] if target.kind & (ANY_NUMBER | UNKNOWN | kinds.OTHER) else []
    library.lifecycle(call, [*owners, ANY_OBJECT] if target.kind & UNSEEN else owners, creates=True)
    for owner in owners:
        access.place(owner, call.type("x"), call.type("y"))
    for variables, node in call.named("var_struct"):
        if isinstance(node, tree.StructLiteral):
            for field in node.fields:
                value = library.facts.types[field.value]
                access.write(owners, target.kind & UNSEEN, field.name, value, field.value)
        else:
            value = access.read_computed(*library.owners(variables, call), call.node)
            access.write_computed(owners, target.kind & UNSEEN, value, None)
    return library.solver.join_all([Type(target.kind & UNSEEN), *(owner.type for owner in owners)])


@_model(r"action_create_object\w*|room_instance_add")
def _create_anywhere(library: Library, call: Call) -> None:
    for target, _ in call.named("obj", "obj1", "obj2", "obj3", "obj4"):
        library.lifecycle(call, owners := library.objects(target, call), creates=True)
        for owner in owners:
            library.access.disturb(owner)
            owner.is_placed |= call.entry.name == "room_instance_add" and owner is not ANY_OBJECT


@_model("instance_destroy|action_kill_object")
def _destroy(library: Library, call: Call) -> None:
    target = call.type("id")
    callers = library.callers(call) if target.kind & kinds.UNDEFINED else []
    library.lifecycle(call, callers + library.objects(target, call), removes=True)


@_model("position_destroy|action_kill_position|layer_destroy(_instances)?")
def _destroy_any(library: Library, call: Call) -> None:
    library.lifecycle(call, [ANY_OBJECT], removes=True)


@_model(r"instance_(de)?activate_\w+")
def _activate(library: Library, call: Call) -> None:
    owners = library.objects(call.first, call) if call.entry.name.endswith("_object") else [ANY_OBJECT]
    library.facts.activities[call.node].removes.update(owners)


@_model("instance_copy")
def _copy(library: Library, call: Call) -> Type:
    library.lifecycle(call, callers := library.callers(call), creates=True)
    for owner in callers:
        # The copy's methods stay bound to the original.
        library.heap.alias(owner, owner)
    return library.solver.read(call.context.self)


@_model("instance_change|action_change_object|position_change")
def _change(library: Library, call: Call) -> None:
    before = [ANY_OBJECT] if call.entry.name == "position_change" else library.callers(call)
    after = library.objects(call.type("obj"), call)
    library.lifecycle(call, before, removes=True)
    library.lifecycle(call, after, creates=True)
    for one in before:
        for other in after:
            library.heap.alias(one, other)
            library.access.disturb(other)


@_model("event_(perform|perform_object|user|inherited)|action_inherited")
def _perform(library: Library, call: Call) -> None:
    types: tuple[int, ...] | None = (EventType.OTHER,) if call.entry.name == "event_user" else None
    for _, node in call.named("type"):
        if isinstance(node, (resolved.Constant, tree.Literal)) and isinstance(node.value, (int, float)):
            types = (int(node.value),)
    owners = callers = library.callers(call)
    if call.entry.name == "event_perform_object":
        for owner in (owners := library.objects(call.first, call)):
            for caller in callers:
                library.heap.alias(caller, owner)
    for owner in owners:
        library.calls.perform(Events(owner, types), call.node, call.context)


@_model("object_set_persistent")
def _persist(library: Library, call: Call) -> None:
    library.access.write(library.objects(call.first, call), 0, "persistent", Type(kinds.BOOL), None)


# Functions


@_model("script_execute|action_execute_script")
def _execute(library: Library, call: Call) -> Type:
    scope, windows = library.solver.read(call.context.self), library.access.profile.windows
    result = library.calls.call(call.first, scope, call.arguments[1:], call.node, call.context, rebinds=windows)
    return Type(result.kind | (kinds.WHOLE if call.first.kind & kinds.NUMERIC else 0), result.atoms)


@_model("method")
def _bind(library: Library, call: Call) -> Type:
    target, function = call.first, call.type("func")
    scope = library.access.scopes(target, call.node, call.context)
    if function.kind & ANY_SCRIPT:
        library.heap.escape_scripts()
    if function.kind & UNKNOWN:
        library.solver.add(library.heap.rebound, scope)
    made = []
    for code in function.each(Code):
        library.solver.add(library.heap.frames[code.signature].self, scope)
        made.append(Code(code.signature, is_bound=True))
        made += [Code(code.signature)] if target.kind & (kinds.UNDEFINED | UNTRACKED) else []
    untracked = function.kind & UNTRACKED | (UNKNOWN if function.each(Builtin) else 0)
    return Type(kinds.METHOD | untracked, tuple(dict.fromkeys(made)))


@_model(
    r"(move|motion|action)_(?!draw|if|sound|end_sound|set_alarm|another|next|previous)\w+|path_start|mp_\w+_step\w*"
)
def _move(library: Library, call: Call) -> Type | None:
    for owner in library.callers(call):
        library.access.disturb(owner)
        if call.entry.name.startswith("path_"):
            library.facts.activities[call.node].callees[Events(owner, (EventType.OTHER,))] = False
    return _by_default(library, call)


# Variables by name


@_model(r"(variable_(struct|instance|global)|struct)_(get|set|exists)")
def _by_name(library: Library, call: Call) -> Type | None:
    access = library.access
    is_global = "global" in call.entry.name
    owners, untracked = ([library.heap.globals], 0) if is_global else library.owners(call.first, call)
    key = call.type("name")
    names = [name.text for name in key.each(Name)]
    names += [""] if key.kind & kinds.ANY & ~kinds.STRING else []
    is_computed = bool(key.kind & (ANY_TEXT | UNTRACKED | kinds.OTHER))
    library.facts.named.update(names)
    if call.entry.name.endswith("_exists"):
        if is_computed:
            access.read_computed(owners, untracked, call.node)
        return None
    if call.entry.name.endswith("_get"):
        values = [access.read(owners, untracked, name, call.node) for name in names]
        values += [access.read_computed(owners, untracked, call.node)] if is_computed else []
        return library.solver.join_all([*values, _UNDEFINED])
    for name in names:
        access.write(owners, untracked, name, *call.named("val")[0])
    if is_computed:
        access.write_computed(owners, untracked, *call.named("val")[0])
    return None


@_model(r"(variable_(struct|instance)|struct)_(get_names|names_count|remove)")
def _list_names(library: Library, call: Call) -> Type | None:
    owners, untracked = library.owners(call.first, call)
    library.access.read_computed(owners, untracked, call.node)
    return (
        library.new_array(call.node, Argument(of_kind(kinds.STRING))) if call.entry.name.endswith("get_names") else None
    )


@_model(r"struct_\w+|static_[gs]et")
def _reflect(library: Library, call: Call) -> Type | None:
    for value, node in call.arguments:
        if value.atoms or node is call.arguments[0].node:
            owners, untracked = library.owners(value, call)
            library.access.read_computed(owners, untracked, call.node)
            library.access.write_computed([], untracked, Type(UNKNOWN), None)
            for owner in owners:
                library.heap.expose(owner)
    return _by_default(library, call)


@_model("variable_clone")
def _clone(library: Library, call: Call) -> Type:
    return call.first


@_model("json_parse")
def _parse(library: Library, call: Call) -> Type | None:
    return _by_default(library, call) if call.named("filter_func") else library.parsed()


@_model("json_stringify")
def _stringify(library: Library, call: Call) -> Type | None:
    library.facts.shown.update(dict.fromkeys(call.first.atoms))
    return _by_default(library, call) if call.named("filter_func") else None


# Arrays and data structures


@_model("array_create")
def _create_array(library: Library, call: Call) -> Type:
    size = call.arguments[0].node if call.arguments else None
    element = (call.named("value") or [Argument(Type(kinds.WHOLE))])[0]
    return library.new_array(call.node, element, (size and constant_index(size)) or 0)


@_model("array_(get|first|last|pop|shift|set|push|insert|delete|resize|copy)")
def _use_array(library: Library, call: Call) -> Type | None:
    access, facts, action = library.access, library.facts, call.entry.name.removeprefix("array_")
    if array := call.first.collection():
        facts.flat.add(array)
        if action not in ("get", "first", "last"):
            facts.resized.add(array)
        if action in ("pop", "shift", "delete", "resize"):
            facts.shrunk.add(array)
    for value in call.named("value", "values"):
        access.add_element(call.first, *value)
    if action == "copy":
        access.add_element(call.first, access.element(call.type("src"), call.node), call.node)
    if action in ("set", "insert", "resize", "copy"):
        access.add_element(call.first, Type(kinds.WHOLE | (0 if access.profile.windows else kinds.UNDEFINED)), None)
    if action not in ("get", "first", "last", "pop", "shift"):
        return None
    return library.solver.join(access.element(call.first, call.node), Type() if action == "get" else _UNDEFINED)


@_model("array_(foreach|find_index|any|all|filter|copy_while|map|sort|reverse|shuffle|unique|concat|union)")
def _walk_array(library: Library, call: Call) -> Type | None:
    access, action = library.access, call.entry.name.removeprefix("array_")
    sources = [call.first] + [each.type for each in call.named("arrays")]
    held = library.solver.join_all(access.element(source, call.node) for source in sources)
    for function, _ in call.named("function", "sorttype_or_function"):
        passed = [Argument(held), Argument(held if action == "sort" else Type(kinds.WHOLE))]
        result = library.calls.call(function, library.solver.read(call.context.self), passed, call.node, call.context)
        held = result if action == "map" else held
    return library.new_array(call.node, Argument(held)) if get_origin(call.entry.returns) is list else None


@_model(
    "ds_(list|map|grid|stack|queue|priority)_(create|destroy|clear|empty|size|width|height|exists|resize|shuffle|sort"
    "|delete|find_index|set|set_region|set_disk|insert|replace|push|enqueue|(?<!grid_)add|find_value|get|pop|top"
    "|dequeue|head|tail|(find|delete)_(min|max))"
)
def _use_structure(library: Library, call: Call) -> Type | None:
    access, (_, sort, action) = library.access, call.entry.name.split("_", 2)
    if action in ("create", "destroy"):
        library.facts.activities[call.node].structures.add(sort)
    if action == "create":
        structure = access.made_at(call.node, sort)
        library.solver.add(structure.element, Type(kinds.WHOLE if sort == "grid" else kinds.NOTHING))
        return Type(kinds.ASSET, (structure,))
    for key, _ in call.named("key"):
        library.heap.escape(key)
    for value in call.named("val", "value", "values") if action != "find_index" else ():
        access.add_element(call.first, *value, sort)
    if (sort, action) == ("list", "set"):
        access.add_element(call.first, Type(kinds.WHOLE), None, sort)
    if action not in _STRUCTURE_READS:
        return None
    # What a read gives when there is nothing there.
    missing = kinds.UNDEFINED | (kinds.WHOLE if access.profile.dialect == "1.x" or sort == "priority" else 0)
    return library.solver.join(access.element(call.first, call.node, sort), Type(missing))


_STRUCTURE_READS = (
    "find_value", "get", "pop", "top", "dequeue", "head", "tail", "find_min", "find_max", "delete_min", "delete_max",
)  # fmt: skip
