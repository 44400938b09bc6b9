"""Flex panel nodes, and a World's table of them. They are plain data, so a snapshot holds them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gmlike.assets.ui_layers import MAX_DEPTH
from gmlike.engine.scenery.panels.slots import Slot
from gmlike.engine.scenery.panels.styles import Style
from gmlike.engine.tables.structures import Table
from gmlike.errors import FatalError, GameError
from gmlike.values import Value, truthy
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

# How a measure function is to read the width or height that it is given.
UNLIMITED, EXACTLY, AT_MOST = range(3)

# From a width, its mode, a height and its mode, to the width and height of a node's content. For a snapshot to see
# its state, it must be an object with attributes, not a closure.
Measure: TypeAlias = Callable[[float, int, float, int], tuple[float, float]]


def check_depth(levels: int) -> None:
    """Stop the game if a tree would have too many levels."""
    if levels > MAX_DEPTH:
        raise FatalError(f"these flex panel nodes are nested past the limit of {MAX_DEPTH} levels")


class Layout(NamedTuple):
    """Where a node is, measured from its parent's top left. Sides are in the order left, top, right, bottom."""

    left: float = 0.0
    top: float = 0.0
    width: float = 0.0
    height: float = 0.0
    # From the parent's right or bottom edge if it lays out from there. Otherwise just the node's margin and inset.
    right: float = 0.0
    bottom: float = 0.0
    padding: tuple[float, ...] = (0.0,) * 4
    margin: tuple[float, ...] = (0.0,) * 4
    direction: str = "inherit"
    had_overflow: bool = False


class Node:
    """A flex panel. Make one with `Panels.create`."""

    def __init__(self, table: Table[Node]) -> None:
        self.handle = table.add(self)
        self.name: str | None = None
        self.style: Style = {}
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.measure: Measure | None = None
        # The result of the last layout that included it.
        self.layout = Layout()
        # The members of its struct that layout does not read: `data` and `clipContent`.
        self.extras: dict[str, Value] = {}
        self.slots: list[Slot] = []

    @property
    def clips(self) -> bool:
        """Whether what is in it is drawn only inside it."""
        return truthy(self.extras.get("clipContent", False))

    def ancestors(self) -> Iterator[Node]:
        """Its parent, that one's parent, and so on."""
        node = self
        while node.parent:
            yield (node := node.parent)

    def walk(self) -> Iterator[Node]:
        """Itself and all below it, each before its children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            spend(len(node.children), PROCESS)
            pending += reversed(node.children)

    def _levels(self) -> int:
        spend(len(self.children), PROCESS)
        return 1 + max((child._levels() for child in self.children), default=0)

    def insert(self, child: Node, index: int) -> None:
        """Make a node that has no parent a child of this one. A node with children is not measured."""
        chain = [self, *self.ancestors()]
        if child.parent:
            raise GameError("this flex panel node already has a parent: remove it from that one first")
        if child in chain:
            raise GameError("a flex panel node cannot be inserted into itself, or into a node below it")
        if not 0 <= index <= len(self.children):
            raise GameError(f"a child's index must be from 0 to {len(self.children)}, not {index}")
        check_depth(len(chain) + child._levels())
        self.children.insert(index, child)
        self.measure, child.parent = None, self

    def detach(self) -> None:
        """Remove it from its parent, if it has one, and forget its layout."""
        if self.parent:
            self.parent.children.remove(self)
            self.parent, self.layout = None, Layout()

    def origin(self) -> tuple[float, float]:
        """What to add to `layout.left` and `layout.top` to measure them from the canvas instead of the parent."""
        x = y = 0.0
        for node in self.ancestors():
            x, y = x + node.layout.left, y + node.layout.top
        return x, y


class Panels:
    """A World's flex panel nodes."""

    def __init__(self, world: World) -> None:
        self.nodes: Table[Node] = Table("flexpanel_node")
        # Layouts are rounded to multiples of 1 divided by this, or not at all if it is 0.
        self.rounding_scale = 1.0

    def create(self) -> Node:
        """A new node with the default style."""
        return Node(self.nodes)

    def delete(self, node: Node, *, recursive: bool = False) -> None:
        """Delete a node. Its children are deleted too, or else each becomes a root."""
        node.detach()
        for each in list(node.walk()) if recursive else [node]:
            for child in each.children:
                child.parent = None
            self.nodes.remove(each.handle)
