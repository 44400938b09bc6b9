"""The elements of a flex panel node, and the arithmetic that fits one into its node."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from gmlike.assets.rooms import Placement, SequenceElement, SpriteElement, TextElement
from gmlike.assets.ui_layers import ANCHORS, Fit
from gmlike.engine.host.display import Area

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.scenery.layers import Element

Size: TypeAlias = tuple[float, float]
Content: TypeAlias = Placement | SpriteElement | TextElement | SequenceElement


@dataclass(eq=False)
class Slot:
    """One entry of a node's `layerElements`."""

    # What it is made from. This also holds its offset from the anchor, and its scale before any stretching.
    content: Content
    fit: Fit
    # The lowest is drawn on top.
    order: float = 0
    # As in GameMaker, this is kept and has no effect.
    visible: bool = True
    # None until its node is on a UI layer.
    live: Instance | Element | None = None
    # From the last layout: the attributes that it gives `live`, the node's area, and the area outside which nothing is
    # drawn. The node's area is None while `display` hides it.
    placed: dict[str, float] = field(default_factory=dict)
    area: Area | None = None
    clip: Area | None = None
    # A text's draw commands, and the state that they were made from.
    drawn: tuple[object, list[Any]] | None = None

    @property
    def stretches(self) -> bool:
        """Whether it fills its node in either direction."""
        return self.fit.stretch_width or self.fit.stretch_height

    @property
    def scale(self) -> Size:
        """Its scale before any stretching."""
        if isinstance(content := self.content, Placement):
            return content.settings.get("image_xscale", 1.0), content.settings.get("image_yscale", 1.0)
        return content.xscale, content.yscale

    def position(self, area: Area) -> tuple[float, float]:
        """Where its origin is in a node with this area. The right and bottom anchors are on the node's last pixel."""
        row, column = divmod(ANCHORS.index(self.fit.anchor), 3)
        across, down = (0, area.width / 2, area.width - 1)[column], (0, area.height / 2, area.height - 1)[row]
        return area.x + across + self.content.x, area.y + down + self.content.y

    def fitted_scale(self, natural: Size, room: Size) -> Size:
        """The scale at which something of size `natural` is stretched over `room`, as far as the fit asks for that."""
        fit, (xscale, yscale) = self.fit, self.scale
        if not (self.stretches and natural[0] and natural[1]):
            return xscale, yscale
        across = room[0] / natural[0] if fit.stretch_width else xscale
        down = room[1] / natural[1] if fit.stretch_height else yscale
        if not (fit.keep_aspect and xscale and yscale):
            return across, down
        following = down * xscale / yscale
        if fit.stretch_height and (not fit.stretch_width or following < across):
            return following, down
        return across, across * yscale / xscale
