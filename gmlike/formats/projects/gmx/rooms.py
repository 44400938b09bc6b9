"""Rooms. Their colour, backgrounds and tiles become layers, as they do when a later GameMaker imports them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gmlike.assets import AssetLayer, Background, BackgroundLayer, FreeTile, Layer, Placement, Room, View
from gmlike.errors import InputError
from gmlike.formats.projects.common import OPAQUE_WHITE, PHYSICS_ERROR, colour_and_alpha, instance_settings, make_view
from gmlike.formats.projects.gmx.resources import Resource, Resources
from gmlike.formats.projects.gmx.xml_tree import Node

# Beyond any depth that a game gives an instance or a tile.
_MAX_DEPTH = 2**31 - 1


def read_room(resources: Resources, backgrounds: Sequence[Background], resource: Resource) -> Room:
    """A room."""
    node = resource.node
    if physics := node.flag("PhysicsWorld"):
        resources.files.error(node.child("PhysicsWorld").place, PHYSICS_ERROR, deferred=True)
    if (speed := node.number("speed", 30)) <= 0:
        raise InputError(f"is damaged: the room's speed must be above 0, not {speed:g}", node.child("speed").place)
    layers = [*_background_layers(resources, backgrounds, node), *_tile_layers(resources, backgrounds, node)]
    return Room(
        **resource.base_fields,
        width=node.size("width", None),
        height=node.size("height", None),
        speed=speed,
        persistent=node.flag("persistent"),
        layers=tuple(sorted(layers, key=lambda layer: layer.depth)),
        instances=tuple(_placements(resources, node)),
        views=tuple(_view(resources, view) for view in node.items("views")[:8]),
        physics=physics,
        views_enabled=node.flag("enableViews"),
        creation_code=node.child("code").code() if node.text("code") else None,
    )


def _placements(resources: Resources, room: Node) -> Iterator[Placement]:
    for node in room.items("instances"):
        if owner := resources.resolve("object", node, "objName"):
            scale = node.number("scaleX", 1), node.number("scaleY", 1)
            yield Placement(
                object=owner.name,
                x=node.number("x", None),
                y=node.number("y", None),
                name=node.text("name"),
                settings=instance_settings(*scale, node.number("rotation"), node.integer("colour", OPAQUE_WHITE)),
                creation_code=node.code("code") if node.text("code") else None,
            )


def _background_layers(resources: Resources, backgrounds: Sequence[Background], room: Node) -> Iterator[Layer]:
    colour, _ = colour_and_alpha(room.integer("colour"))
    yield BackgroundLayer(name="room_colour", depth=_MAX_DEPTH, visible=room.flag("showcolour", True), colour=colour)
    for slot, node in enumerate(room.items("backgrounds")[:8]):
        found, foreground = resources.resolve("background", node, "name"), node.flag("foreground")
        yield BackgroundLayer(
            name=f"background_{slot}",
            depth=(8 - _MAX_DEPTH if foreground else _MAX_DEPTH - 1) - slot,
            visible=node.flag("visible"),
            x=node.number("x"),
            y=node.number("y"),
            hspeed=node.number("hspeed"),
            vspeed=node.number("vspeed"),
            sprite=backgrounds[found.index] if found else None,
            htiled=node.flag("htiled"),
            vtiled=node.flag("vtiled"),
            stretch=node.flag("stretch"),
            foreground=foreground,
            slot=slot,
        )


def _tile_layers(resources: Resources, backgrounds: Sequence[Background], room: Node) -> Iterator[Layer]:
    by_depth: dict[int, list[FreeTile]] = {}
    for node in room.items("tiles"):
        found = resources.resolve("background", node, "bgName")
        colour, alpha = colour_and_alpha(node.integer("colour", OPAQUE_WHITE))
        tile = FreeTile(
            sprite=backgrounds[found.index] if found else None,
            x=node.number("x"),
            y=node.number("y"),
            left=node.number("xo"),
            top=node.number("yo"),
            width=node.number("w"),
            height=node.number("h"),
            xscale=node.number("scaleX", 1),
            yscale=node.number("scaleY", 1),
            colour=colour,
            alpha=alpha,
            id=node.integer("id") or None,
            name=node.text("name"),
        )
        by_depth.setdefault(node.integer("depth"), []).append(tile)
    for depth, tiles in by_depth.items():
        yield AssetLayer(name=f"tiles_{depth}", depth=depth, tiles=tuple(tiles))


def _view(resources: Resources, node: Node) -> View:
    followed = resources.resolve("object", node, "objName")
    return make_view(node, followed.name if followed else None)
