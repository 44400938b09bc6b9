"""UI layers: trees of flex panels that hold elements, and that every room shows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gmlike.assets.rooms import SequenceElement, SpriteElement, TextElement

Space = Literal["display", "viewports"]
# The points of a panel from which an element's position may be measured, row by row.
ANCHORS = tuple(f"{row}_{column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right"))
# The limit on the levels of a tree of panels. Layout recurses, with several calls for each level.
MAX_DEPTH = 64

_ALIGNMENTS = (
    "auto", "flex-start", "center", "flex-end", "stretch", "baseline", "space-between", "space-around", "space-evenly",
)  # fmt: skip
# For each style property with a fixed set of values: its default, and the values in the order of their enum.
CHOICES = {
    "alignContent": ("flex-start", _ALIGNMENTS),
    "alignItems": ("stretch", _ALIGNMENTS),
    "alignSelf": ("auto", _ALIGNMENTS),
    "direction": ("inherit", ("inherit", "ltr", "rtl")),
    "display": ("flex", ("flex", "none")),
    "flexDirection": ("column", ("column", "column-reverse", "row", "row-reverse")),
    "flexWrap": ("no-wrap", ("no-wrap", "wrap", "wrap-reverse")),
    "justifyContent": (
        "flex-start", ("flex-start", "center", "flex-end", "space-between", "space-around", "space-evenly"),
    ),
    "positionType": ("relative", ("static", "relative", "absolute")),
}  # fmt: skip

_EDGES = ("Left", "Top", "Right", "Bottom", "Start", "End", "Horizontal", "Vertical", "")
# The properties of each family, in the order of `flexpanel_edge` or `flexpanel_gutter`.
FAMILIES = {
    **{family: tuple(family + edge for edge in _EDGES) for family in ("margin", "padding", "border")},
    "position": tuple(edge.lower() or "inset" for edge in _EDGES),
    "gap": ("gapColumn", "gapRow", "gap"),
}
# These take plain numbers, which are stored as pixels.
NUMBERS = ("aspectRatio", "flex", "flexGrow", "flexShrink", *FAMILIES["border"], *FAMILIES["gap"])
AUTO_BY_DEFAULT = ("width", "height", "flexBasis")
LIMITS = ("minWidth", "maxWidth", "minHeight", "maxHeight")
# These also take a percentage, or "auto".
LENGTHS = (*AUTO_BY_DEFAULT, *LIMITS, *FAMILIES["margin"], *FAMILIES["padding"], *FAMILIES["position"])


@dataclass(frozen=True, kw_only=True)
class Fit:
    """How an element sits in its panel."""

    anchor: str = ANCHORS[0]
    stretch_width: bool = False
    stretch_height: bool = False
    keep_aspect: bool = False
    # Only a sprite is tiled.
    tile_horizontal: bool = False
    tile_vertical: bool = False
    # A sequence's size at its first frame, which the editor works out.
    width: float = 0
    height: float = 0


@dataclass(frozen=True, kw_only=True)
class PanelElement:
    """Something in a panel. Its `x` and `y` are measured from the anchor."""

    # An instance is given by the name of one of the first room's, since that room decides when it is created.
    content: str | SpriteElement | TextElement | SequenceElement
    fit: Fit = Fit()


@dataclass(frozen=True, kw_only=True)
class Panel:
    """A flex panel. `children` are topmost first, as in the editor."""

    name: str = ""
    # As in the struct that `flexpanel_create_node` takes.
    style: Mapping[str, float | str] = field(default_factory=dict)
    clip: bool = False
    children: tuple[Panel | PanelElement, ...] = ()

    def instance_names(self) -> Iterator[str]:
        """The names of the instances in it and in the panels below it."""
        for child in self.children:
            if isinstance(child, Panel):
                yield from child.instance_names()
            elif isinstance(child.content, str):
                yield child.content


@dataclass(frozen=True, kw_only=True)
class UiLayer(Panel):
    """The root of a tree of panels, which is drawn on the GUI layer or in each view."""

    space: Space = "display"
    visible: bool = True
