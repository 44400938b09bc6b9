"""`room_get_info`: a room's starting contents, as structs."""

from __future__ import annotations

from gmlike.assets import Placement, Room, View
from gmlike.assets.rooms import WHITE
from gmlike.engine.scenery.elements import Animated, LiveBackground, LiveSprite, LiveTile
from gmlike.engine.scenery.layers import Element, LiveLayer
from gmlike.engine.scenery.room import starting_layers
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.accessors import for_gml, struct_of
from gmlike.library.cameras import views_of
from gmlike.library.layers.general import ELEMENT_TYPES
from gmlike.library.registry import builtin
from gmlike.library.sprites.changes import PER_SECOND, PER_STEP
from gmlike.values import Struct, Value

# The struct variables that are copied from each kind of record: "variable=attribute", or one name if they match.
_IMAGE = "sprite_index=sprite image_xscale=xscale image_yscale=yscale image_blend=colour image_alpha=alpha x y"
_VARIABLES: dict[type, str] = {
    View: "visible xview=x yview=y wview=width hview=height hspeed vspeed hborder vborder "
    "xport=port_x yport=port_y wport=port_width hport=port_height",
    LiveLayer: "name visible depth xoffset=x yoffset=y hspeed vspeed",
    LiveBackground: "sprite_index=sprite image_index xscale yscale htiled vtiled stretch visible "
    "blendColour=colour blendAlpha=alpha",
    LiveSprite: f"{_IMAGE} image_index image_speed image_angle=angle name",
    LiveTile: f"{_IMAGE} visible width height xo=left yo=top",
    Tilemap: "x y tileset_index=tileset width=columns height=rows",
}


def _to_struct(world: World, record: object, **more: Value) -> Struct:
    pairs = (word.partition("=") for word in _VARIABLES.get(type(record), "").split())
    return struct_of(world, **{name: for_gml(getattr(record, attr or name)) for name, _, attr in pairs}, **more)


def _views(world: World, room: Room) -> list[Struct]:
    chosen, objects = world.rooms.chosen_cameras, world.program.by_name
    return [
        _to_struct(world, view, object=objects.get(view.follows or "", -1), cameraID=chosen.get((room.index, at), -1))
        for at, view in enumerate(views_of(room))
    ]


def _code(world: World, code: Value) -> Value:
    return -1.0 if code is None else world.functions.of(world.program.routines[code])


def _instance(world: World, placement: Placement, number: int) -> Struct:
    setting = placement.settings.get
    return struct_of(
        world, id=number, object_index=placement.object, x=placement.x, y=placement.y,
        xscale=setting("image_xscale", 1), yscale=setting("image_yscale", 1), angle=setting("image_angle", 0),
        image_index=setting("image_index", 0), image_speed=setting("image_speed", 1),
        colour=setting("image_blend", WHITE), creation_code=_code(world, placement.creation_code),
        pre_creation_code=_code(world, placement.overrides),
    )  # fmt: skip


def _speed_fields(element: Animated) -> dict[str, Value]:
    has_own = element.fps is not None or element.frames_per_step is not None
    if (source := element if has_own else element.sprite) is None:
        return {}
    found: dict[str, Value] = {"speed_type": PER_STEP if source.fps is None else PER_SECOND}
    if isinstance(element, LiveBackground):
        found["image_speed"] = source.frames_per_step if source.fps is None else source.fps
    return found


def _element(world: World, element: Element, tilemap_data: bool) -> Struct:
    more = _speed_fields(element) if isinstance(element, Animated) else {}
    if isinstance(element, Tilemap) and tilemap_data:
        more["tiles"] = [float(cell) for cell in element.cells]
    return _to_struct(world, element, type=ELEMENT_TYPES.index(element.kind), **more)


def _layer(world: World, room: Room, layer: LiveLayer, elements: bool, tilemap_data: bool) -> Struct:
    info = _to_struct(world, layer)
    if elements:
        numbers = world.rooms.ids.on_layer(room, layer.name)
        info.elements = [
            *(_element(world, element, tilemap_data) for element in layer.elements),
            *(struct_of(world, type=ELEMENT_TYPES.index("instance"), inst_id=number) for number in numbers),
        ]
    return info


@builtin
def room_get_info(
    world: World, room: Value, views: bool = True, instances: bool = True, layers: bool = True,
    layer_elements: bool = True, tilemap_data: bool = True, live: bool = False,
) -> Value:  # fmt: skip
    """A struct of a room's starting contents. It omits layer and element ids, effects and the clearing settings."""
    found = world.catalog.get(Room, room)
    if live and world.rooms.is_live(found):
        raise FatalError("gmlike does not have room_get_info's live data, for the current room or a persistent one")
    info = struct_of(
        world, width=found.width, height=found.height, persistent=found.persistent, enableViews=found.views_enabled,
        physicsWorld=found.physics, creationCode=_code(world, found.creation_code),
    )  # fmt: skip
    # With no instances or layers, the manual specifies 0, but the HTML5 runner gives an empty array.
    empty: Value = 0.0 if world.profile.windows else []
    if views:
        info.views = _views(world, found)
    if instances:
        placed = zip(found.instances, world.rooms.ids.of(found), strict=False)
        ui = world.rooms.ui
        in_room = [(placement, number) for placement, number in placed if not (ui and ui.holds(placement))]
        info.instances = [_instance(world, placement, number) for placement, number in in_room] or empty
    if layers:
        ordered = sorted(starting_layers(world, found).by_number.values(), key=lambda layer: layer.depth)
        info.layers = [_layer(world, found, layer, layer_elements, tilemap_data) for layer in ordered] or empty
    return info
