"""The functions that draw a sprite. They belong to an instance, since a `subimg` of -1 means its own frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from gmlike.assets import Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import RepeatedSprite, SkewedSprite, SpritePart, WholeSprite, record
from gmlike.engine.tables.program import Scope
from gmlike.values import Struct, Value, to_int
from gmlike.values.aliases import AsInt

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World


def stretched(
    sprite: Sprite, frame: float, x: float, y: float, width: float, height: float, colour: AsInt, alpha: float
) -> WholeSprite:
    """The command that fills a rectangle with a sprite, wherever its origin is."""
    xscale, yscale = width / (sprite.width or 1), height / (sprite.height or 1)
    x, y = x + sprite.origin[0] * xscale, y + sprite.origin[1] * yscale
    return WholeSprite(sprite, frame, x, y, xscale, yscale, 0, to_int(colour), alpha)


def _find(world: World, sprite: Value) -> Sprite | None:
    """The sprite to draw. One that does not exist is an error on Windows, and is skipped on HTML5."""
    if world.profile.windows or not isinstance(sprite, (Sprite, int, float)):
        return world.catalog.get(Sprite, sprite)
    return world.catalog.find(Sprite, sprite)


def _frame(scope: Scope, subimg: float) -> float:
    return subimg if subimg != -1 or isinstance(scope, Struct) else cast("Instance", scope).image_index


def _alpha(scope: Scope) -> float:
    return scope.world.canvas.alpha


def own_sprite(it: Instance) -> WholeSprite | None:
    """The command that draws an instance's sprite, if it has one."""
    if (sprite := it.world.catalog.find(Sprite, it.sprite_index)) is None:
        return None
    return record(WholeSprite, (
        sprite, it.image_index, it.x, it.y,
        it.image_xscale, it.image_yscale, it.image_angle, to_int(it.image_blend), it.image_alpha,
    ))  # fmt: skip


def draw_self(self: Instance) -> None:
    """Draw the instance as it is drawn when it has no Draw event."""
    if command := own_sprite(self):
        world = self.world
        if on_call := world.console.on_call:
            on_call("draw_sprite_ext", tuple(command))
        world.canvas.add(command)


def draw_sprite(self: Scope, sprite: Value, subimg: float, x: float, y: float) -> None:
    """Draw a frame of a sprite with its origin at a position."""
    draw_sprite_ext(self, sprite, subimg, x, y, 1, 1, 0, WHITE, self.world.canvas.alpha)


def draw_sprite_ext(
    self: Scope, sprite: Value, subimg: float, x: float, y: float,
    xscale: float, yscale: float, rot: float, colour: AsInt, alpha: float,
) -> None:  # fmt: skip
    """Draw a sprite with a scale, rotation, tint and alpha."""
    world = self.world
    if found := world.catalog.find(Sprite, sprite) or _find(world, sprite):
        frame = subimg if subimg != -1.0 else _frame(self, subimg)
        fields = found, frame, x, y, xscale, yscale, rot, colour if colour.__class__ is int else to_int(colour), alpha
        if on_call := world.console.on_call:
            on_call("draw_sprite_ext", fields)
        world.canvas.add(record(WholeSprite, fields))


def draw_sprite_stretched(self: Scope, sprite: Value, subimg: float, x: float, y: float, w: float, h: float) -> None:
    """Draw a sprite so that it fills a rectangle."""
    draw_sprite_stretched_ext(self, sprite, subimg, x, y, w, h, WHITE, _alpha(self))


def draw_sprite_stretched_ext(
    self: Scope, sprite: Value, subimg: float, x: float, y: float, w: float, h: float, colour: AsInt, alpha: float
) -> None:
    """Draw a sprite so that it fills a rectangle, with a tint and alpha."""
    if found := _find(self.world, sprite):
        if on_call := self.world.console.on_call:
            on_call("draw_sprite_stretched_ext", (found, _frame(self, subimg), x, y, w, h, to_int(colour), alpha))
        self.world.canvas.add(stretched(found, _frame(self, subimg), x, y, w, h, colour, alpha))


def draw_sprite_part(
    self: Scope, sprite: Value, subimg: float, left: float, top: float, width: float, height: float, x: float, y: float
) -> None:
    """Draw part of a sprite with its top-left corner at a position."""
    draw_sprite_part_ext(self, sprite, subimg, left, top, width, height, x, y, 1, 1, WHITE, _alpha(self))


def draw_sprite_part_ext(
    self: Scope, sprite: Value, subimg: float, left: float, top: float, width: float, height: float,
    x: float, y: float, xscale: float, yscale: float, colour: AsInt, alpha: float,
) -> None:  # fmt: skip
    """Draw part of a sprite with a scale, tint and alpha."""
    draw_sprite_general(
        self, sprite, subimg, left, top, width, height, x, y, xscale, yscale, 0, colour, colour, colour, colour, alpha
    )


def draw_sprite_general(
    self: Scope, sprite: Value, subimg: float, left: float, top: float, width: float, height: float,
    x: float, y: float, xscale: float, yscale: float, rot: float,
    c1: AsInt, c2: AsInt, c3: AsInt, c4: AsInt, alpha: float,
) -> None:  # fmt: skip
    """Draw part of a sprite with a scale, rotation and alpha, and a tint for each corner."""
    world = self.world
    if found := world.catalog.find(Sprite, sprite) or _find(world, sprite):
        frame = subimg if subimg != -1.0 else _frame(self, subimg)
        are_whole = c1.__class__ is c2.__class__ is c3.__class__ is c4.__class__ is int
        colours = (c1, c2, c3, c4) if are_whole else (to_int(c1), to_int(c2), to_int(c3), to_int(c4))
        fields = found, frame, left, top, width, height, x, y, xscale, yscale, rot, colours, alpha
        if on_call := world.console.on_call:
            on_call("draw_sprite_general", (*fields[:-2], *colours, alpha))
        world.canvas.add(record(SpritePart, fields))


def draw_sprite_pos(
    self: Scope, sprite: Value, subimg: float,
    x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float, alpha: float,
) -> None:  # fmt: skip
    """Draw a sprite stretched between four corners, clockwise from its top left."""
    if found := _find(self.world, sprite):
        if on_call := self.world.console.on_call:
            on_call("draw_sprite_pos", (found, _frame(self, subimg), x1, y1, x2, y2, x3, y3, x4, y4, alpha))
        corners = (x1, y1), (x2, y2), (x3, y3), (x4, y4)
        self.world.canvas.add(SkewedSprite(found, _frame(self, subimg), corners, alpha))


def draw_sprite_tiled(self: Scope, sprite: Value, subimg: float, x: float, y: float) -> None:
    """Repeat a sprite over the whole view."""
    draw_sprite_tiled_ext(self, sprite, subimg, x, y, 1, 1, WHITE, _alpha(self))


def draw_sprite_tiled_ext(
    self: Scope, sprite: Value, subimg: float, x: float, y: float,
    xscale: float, yscale: float, colour: AsInt, alpha: float,
) -> None:  # fmt: skip
    """Repeat a sprite over the whole view, with a scale, tint and alpha."""
    if found := _find(self.world, sprite):
        if on_call := self.world.console.on_call:
            on_call("draw_sprite_tiled_ext", (found, _frame(self, subimg), x, y, xscale, yscale, to_int(colour), alpha))
        x, y = x - found.origin[0] * xscale, y - found.origin[1] * yscale
        command = RepeatedSprite(found, _frame(self, subimg), x, y, xscale, yscale, to_int(colour), alpha)
        self.world.canvas.add(command)
