"""Deciding what each name is that a script does not define, and what part each object plays in the level."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from gmlike.engine.instance import Instance
from gmlike.formats.room_files.writing.folder import numbered_names
from gmlike.gml.outside_names import kind_by_name
from gmlike.loading.playground.choices import Choices
from gmlike.loading.playground.reading import Reading
from gmlike.loading.playground.slots import Slot, ancestry
from gmlike.loading.playground.words import (
    AXES,
    EDGES,
    HAZARD,
    LADDER,
    LEDGE,
    MOVING,
    NULL,
    SLOPE,
    TILES,
    WALL,
    any_of,
    says,
)

# A `block` stops the player as the wall does, and an `item` is only touched. A `manager` just holds variables.
Role = Literal["wall", "block", "slope", "moving", "ledge", "ladder", "item", "manager", "absent"]
_BY_NAME: tuple[tuple[str, Role], ...] = ((SLOPE, "slope"), (MOVING, "moving"), (LEDGE, "ledge"), (LADDER, "ladder"))
_ASSETS = ("sprite", "sound", "font", "path", "room", "function")
_HOLDER = (
    any_of("target my current cur other owner inst instance id type") + r"|col\w*_obj(ect)?$|_(objects|objs)$|^obj$"
)
_HAZARDS = "Hazards"
_IF_MENTIONED: tuple[tuple[str, Role, str], ...] = (
    (SLOPE, "slope", "obj_slope"),
    (r"mov\w*_plat", "moving", "obj_moving_platform"),
)


@dataclass
class Thing:
    """An object of the level."""

    name: str
    role: Role
    parent: str | None = None
    # The slots that stand for it.
    slots: list[Slot] = field(default_factory=list)


class Roles:
    """The assets, the objects and the layers that a script needs."""

    def __init__(self, reading: Reading, choices: Choices) -> None:
        self._reading, self._choices = reading, choices
        usage = reading.usage
        self._taken = {slot.name for slot in usage.slots()} | {*usage.symbols.functions, *usage.symbols.macros.names}
        self._locals: dict[str, str] = {}
        self._causes = {slot for axis in AXES for slot in reading.causes(axis, guards=True)}
        self.parameters = [slot for each in reading.functions if not each.is_called for slot in each.parameters]
        unset = [slot for slot in reading.variables if slot.owner is usage.names and not slot.is_assigned]
        # What holds the one wall that the script gets out of, so that its caller must run it for each.
        self.neighbour = next(filter(self._is_neighbour, [*unset, *self.parameters, usage.other]), None)
        self.kinds = {slot: kind for slot in unset if slot is not self.neighbour and (kind := self._kind(slot))}
        self.player = next(iter(reading.player_names), None) or self.fresh("obj_player")
        self.things = [self._thing(slot) for slot in self.named("object") if slot.name not in reading.player_names]
        self._find_tiles()
        self._find_wall()
        self._add_what_is_mentioned()

    def fresh(self, wish: str) -> str:
        """A name that the script does not use."""
        self._taken.add(name := next(name for name in numbered_names(wish) if name not in self._taken))
        return name

    def local(self, wish: str) -> str:
        """A name for a local of the supplied code, the same each time. It hides none of the script's names."""
        if wish not in self._locals:
            self._locals[wish] = self.fresh(wish)
        return self._locals[wish]

    def named(self, kind: str) -> list[Slot]:
        """The names of one kind."""
        return [slot for slot, its_kind in self.kinds.items() if its_kind == kind]

    def playing(self, *roles: Role) -> list[Thing]:
        """The objects that have one of these roles."""
        return [thing for thing in self.things if thing.role in roles]

    @property
    def tilemap(self) -> str:
        """The GML for the tile map that holds the walls."""
        return f'layer_tilemap_get_id("{self.tile_layers[0]}")'

    def tilemap_for(self, slot: Slot) -> str:
        """The GML for the tile map that a variable holds: an empty one if touching it would hurt."""
        return f'layer_tilemap_get_id("{_HAZARDS}")' if says(slot.title, HAZARD) else self.tilemap

    @property
    def solids(self) -> list[str]:
        """The objects that stop the player, the walls' own first."""
        return [thing.name for role in ("wall", "block") for thing in self.playing(role)]

    @property
    def walls(self) -> str:
        """The GML for all that is solid, as a collision query takes it."""
        solids = self.solids + ([self.tilemap] if self.has_tile_walls else [])
        return solids[0] if len(solids) == 1 else f"[{', '.join(solids)}]"

    def _is_neighbour(self, slot: Slot) -> bool:
        edges = [part for name, part in slot.fields.items() if name in EDGES]
        # The edges of what a query found are not read from the target itself.
        edges = [edge for edge in edges if edge.reads or not slot.instances]
        is_object = kind_by_name(slot.name) == "object" and (slot.uses or not says(slot.name, WALL))
        if is_object or slot.name in self._reading.selves or any(edge.is_assigned for edge in edges):
            return False
        # A struct such as `vel.x` has no box.
        has_box = any(name.startswith(("bbox_", "sprite_")) for name in slot.fields) or says(slot.name, f"{WALL}|other")
        return has_box and any(edge in self._causes for edge in edges)

    def _kind(self, slot: Slot) -> str | None:
        name, uses = slot.name, slot.uses
        by_name, is_data = kind_by_name(name), bool(uses & {"number", "array", "tilemap"})
        if says(name, NULL):
            return None
        if by_name == "object" and not is_data:
            return "object"
        if kind := next((kind for kind in _ASSETS if kind in uses or (kind == by_name and not is_data)), None):
            return None if slot.parts.keys() - {"()"} or (kind == "function" and says(name, "state$")) else kind
        if uses & {"target", "object"} or ("instance" in uses and name[0].isupper()):
            return None if says(name, f"{_HOLDER}|{TILES}") or "tilemap" in uses else "object"
        if _is_enum(slot):
            return "enum"
        # A constant that only tells states apart. The variable that holds the state is named for it, or is assigned.
        holders = [each for each in (*slot.compared, *slot.copies) if says(each.title, "(state|mode)$")]
        is_label = name[0].isupper() or (bool(holders) and not says(name, "(state|mode)$"))
        is_only_compared = not (uses - {"index"} or slot.parts) and bool(slot.compared or uses or holders)
        return "label" if is_label and is_only_compared else None

    def _thing(self, slot: Slot) -> Thing:
        role: Role = "absent"
        if "target" in slot.uses:
            role = "block" if "blocks" in slot.uses or says(slot.name, WALL) else "item"
            role = next((role for pattern, role in _BY_NAME if says(slot.name, pattern)), role)
            if says(slot.name, "platform$") and any(says(name, r"sp|vel|move|dir") for name in slot.fields):
                role = "moving"
        elif any(each.name == "object_index" and each.owner and each.owner.name != "" for each in slot.compared):
            # It is told apart among what was hit, so it is a kind of wall.
            role = "block"
        elif "object" not in slot.uses:
            # `with` and `instance_exists` do without an instance, but a dot does not.
            is_needed = slot.wanted if isinstance(slot.wanted, bool) else bool(slot.parts)
            role = self._choices.pick(slot, ["manager", "absent"] if is_needed else ["absent", "manager"])
        return Thing(slot.name, role, slots=[slot])

    def holds_tiles(self, slot: Slot) -> bool:
        """Whether a variable or a parameter is a tile map."""
        return "tilemap" in slot.uses or ("target" in slot.uses and says(slot.title, r"tile|(^|_)t?map"))

    def _find_tiles(self) -> None:
        reading = self._reading
        slots = reading.usage.slots()

        def strings(use: str) -> list[str]:
            found = (re.fullmatch(r'"([^"\\]+)"', slot.constant or "") for slot in slots if use in slot.uses)
            return list(dict.fromkeys(match[1] for match in found if match))

        self.tile_layers = sorted(strings("tile_layer"), key=lambda name: says(name, HAZARD) or not says(name, WALL))
        if not self.tile_layers and (
            any(self.holds_tiles(slot) or "tile_layer" in slot.uses for slot in slots if slot not in self.kinds)
            or any(says(name, "tile.*(meet|coll)") for name in reading.usage.missing)
        ):
            self.tile_layers = ["Walls"]
        if _HAZARDS not in self.tile_layers and any(self.holds_tiles(it) and says(it.title, HAZARD) for it in slots):
            self.tile_layers.append(_HAZARDS)
        self.layers = [name for name in dict.fromkeys(["Instances", *strings("layer")]) if name not in self.tile_layers]

    def _find_wall(self) -> None:
        reading = self._reading
        holders = [slot for slot in self._holders() if not self.holds_tiles(slot)] + [*filter(None, [self.neighbour])]
        blocks = [thing for thing in self.playing("block") if "target" in thing.slots[0].uses]
        blocks = blocks or ([] if self.tile_layers or holders else self.playing("ledge", "item"))
        if reading.uses_solids and blocks and blocks[0].role != "block":
            blocks = []
        self.wall: Thing | None = None
        if blocks:

            def rank(thing: Thing) -> tuple[bool, bool, int]:
                return "blocks" not in thing.slots[0].uses, not says(thing.name, WALL), -thing.slots[0].reads

            self.wall = self._choices.pick("wall", sorted(blocks, key=rank))
            self.wall.role = "wall"
        elif holders or reading.uses_solids or not self.tile_layers:
            self.things.insert(0, wall := Thing(self.fresh("obj_wall"), "wall"))
            self.wall = wall
        if self.wall:
            self.wall.slots += holders
        self.has_tile_walls = bool(self.tile_layers)
        if self.wall and self.tile_layers:
            is_read = any(name.startswith("tilemap_get") for name in reading.built_ins) or any(
                {"blocks"} & slot.uses for slot in reading.usage.slots() if self.holds_tiles(slot)
            )
            self.has_tile_walls = self._choices.pick("tiles", [is_read, not is_read])

    def _holders(self) -> list[Slot]:
        """The variables and parameters that a query is aimed at, and that the script does not fill."""
        slots = [each for slot in self._reading.variables for each in (slot, *slot.descendants())] + self.parameters
        holders = [slot for slot in slots if "target" in slot.uses and slot not in self.kinds]
        return [slot for slot in holders if not any(each in self.kinds for each in ancestry([slot]))]

    def _add_what_is_mentioned(self) -> None:
        if self.wall is None or self.neighbour:
            return
        wall = self.wall.name
        for pattern, role, wish in _IF_MENTIONED:
            if not self.playing(role) and not self.has_tile_walls and self._reading.mentions(pattern):
                self.things.append(Thing(self.fresh(wish), role, wall))
        for thing in self.playing("slope", "moving", "block"):
            # A script that does not stop at it by name relies on its being a kind of wall.
            if thing.slots and ("target" if thing.role == "block" else "blocks") not in thing.slots[0].uses:
                thing.parent = wall


def _is_enum(slot: Slot) -> bool:
    members = slot.fields.values()
    if slot.uses or not members or len(members) < len(slot.parts):
        return False
    if any(each.is_assigned or each.parts or each.name in Instance.__built_in__ for each in members):
        return False
    if all(each.name.isupper() for each in members):
        return not any(each.uses & {"factor", "divisor", "condition"} for each in members)
    is_plain = not any(each.uses - {"index"} for each in members)
    is_named = slot.name[0].isupper() or says(slot.name, r"states?$|type|^e_|dir|mode")
    return is_plain and (is_named or any(other.name for each in members for other in each.compared))
