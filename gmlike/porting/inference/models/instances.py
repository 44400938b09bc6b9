"""The models of the built-ins for finding, creating, changing and moving instances."""

from __future__ import annotations

from gmlike.assets import EventType
from gmlike.gml import kinds, resolved
from gmlike.gml.syntax import tree
from gmlike.porting.inference.access import ANY_NUMBER
from gmlike.porting.inference.facts import Events
from gmlike.porting.inference.lattice import ANY_OBJECT, UNKNOWN, UNSEEN, ObjectOf, Type
from gmlike.porting.inference.library import Call, Library, Models, by_default
from gmlike.porting.inference.seeds import has_sequences

model = Models()


@model(r"instance_(place|position|nearest|furthest|find)|collision_(point|line|rectangle|circle|ellipse)")
def _find_instance(library: Library, call: Call) -> Type:
    return library.solver.join(library.instances(call.type("obj"), call), Type(kinds.NO_INSTANCE))


@model(r"(instance_(place|position)|collision_(point|line|rectangle|circle|ellipse))_list")
def _list_instances(library: Library, call: Call) -> None:
    library.access.add_element(call.type("list"), library.instances(call.type("obj"), call), None, "list")


@model(r"instance_create(_depth|_layer)?")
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
            library.facts.share(value)
            targets = [each.computed for owner in owners for each in library.heap.concrete(owner)]
            library.facts.carry(library.facts.sources[call.node], targets)
    return library.solver.join_all([Type(target.kind & UNSEEN), *(owner.type for owner in owners)])


@model(r"action_create_object\w*|room_instance_add")
def _create_anywhere(library: Library, call: Call) -> None:
    for target, _ in call.named("obj", "obj1", "obj2", "obj3", "obj4"):
        library.lifecycle(call, owners := library.objects(target, call), creates=True)
        for owner in owners:
            library.access.disturb(owner)
            owner.is_placed |= call.entry.name == "room_instance_add" and owner is not ANY_OBJECT


@model("instance_destroy|action_kill_object")
def _destroy(library: Library, call: Call) -> None:
    target = call.type("id")
    callers = library.callers(call) if target.kind & kinds.UNDEFINED else []
    library.lifecycle(call, callers + library.objects(target, call), removes=True)


@model("position_destroy|action_kill_position|layer_destroy(_instances)?")
def _destroy_any(library: Library, call: Call) -> None:
    library.lifecycle(call, [ANY_OBJECT], removes=True)
    # The sequences on a layer have Clean Up events.
    if call.entry.name == "layer_destroy" and has_sequences(library.heap.symbols):
        library.facts.activities[call.node].calls_unknown = True


@model("layer_sequence_(create|destroy)|sequence_instance_override_object")
def _run_sequence(library: Library, call: Call) -> Type | None:
    """These run a sequence's events, and create or destroy its instances."""
    library.lifecycle(call, [ANY_OBJECT], creates=True, removes=True)
    library.facts.activities[call.node].calls_unknown = True
    return by_default(library, call)


@model(r"instance_(de)?activate_\w+")
def _activate(library: Library, call: Call) -> None:
    owners = library.objects(call.first, call) if call.entry.name.endswith("_object") else [ANY_OBJECT]
    library.facts.activities[call.node].removes.update(owners)


@model("layer_set_visible|flexpanel_(create_node|delete_node|node_insert_child|node_get_struct)")
def _change_ui(library: Library, call: Call) -> Type | None:
    """On a UI layer, these create, destroy and deactivate instances, and run their variable definitions."""
    if library.heap.has_ui_layers:
        activity = library.facts.activities[call.node]
        if call.entry.name == "layer_set_visible":
            activity.removes.add(ANY_OBJECT)
        elif call.entry.name == "flexpanel_create_node":
            # Its `instanceVariables` may set any variable.
            if call.arguments:
                library.access.write_computed([ANY_OBJECT], 0, Type(UNKNOWN), None)
        else:
            library.lifecycle(call, [ANY_OBJECT], creates=True, removes=True)
            activity.calls_unknown = True
    return by_default(library, call)


@model("instance_copy")
def _copy(library: Library, call: Call) -> Type:
    library.lifecycle(call, callers := library.callers(call), creates=True)
    for owner in (each for caller in callers for each in library.heap.concrete(caller)):
        library.facts.copied.add(owner)
        # The copy's methods stay bound to the original.
        library.heap.alias(owner, owner)
    return library.solver.read(call.context.self)


@model("instance_change|action_change_object|position_change")
def _change(library: Library, call: Call) -> None:
    before = [ANY_OBJECT] if call.entry.name == "position_change" else library.callers(call)
    after = library.objects(call.type("obj"), call)
    library.lifecycle(call, before, removes=True)
    library.lifecycle(call, after, creates=True)
    for one in before:
        for other in after:
            library.heap.alias(one, other)
            library.access.disturb(other)


@model("event_(perform|perform_object|user|inherited)|action_inherited")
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


@model("object_set_persistent")
def _persist(library: Library, call: Call) -> None:
    library.access.write(library.objects(call.first, call), 0, "persistent", Type(kinds.BOOL), None)


@model(
    r"(move|motion)_\w+|path_start|mp_\w+_step\w*|action_((move|path|sprite|reverse)\w*|snap|wrap|bounce|\w+_step"
    r"|set_(motion|[hv]speed|gravity|friction|sprite))"
)
def _move(library: Library, call: Call) -> Type | None:
    for owner in library.callers(call):
        library.access.disturb(owner)
        if call.entry.name == "move_and_collide":
            library.heap.escape(library.instances(call.type("obj"), call))
        if call.entry.name in ("path_start", "action_path"):
            library.facts.activities[call.node].callees[Events(owner, (EventType.OTHER,))] = False
    return by_default(library, call)
