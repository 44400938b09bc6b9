"""Instance: the base class of every object.

Its public names are GML's built-in variables and functions, `hv`, `vv` and `world`, and there must never be another:
any other name may be a game's own variable. The engine's state has dunder names, which GML cannot spell.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypedDict, Unpack

from gmlike.assets import Sprite
from gmlike.engine.alarms import Alarms
from gmlike.engine.boxes import BoxVariables
from gmlike.engine.collisions import CollisionMethods
from gmlike.engine.drawing import DrawMethods
from gmlike.engine.lifecycle import LifecycleMethods
from gmlike.engine.motion import MotionMembers
from gmlike.engine.variables import NO_SPRITE, Flag, Placing, Real, SpriteSlot, Variable
from gmlike.values import Identity, Reference, Scope

if TYPE_CHECKING:
    from gmlike.engine.roster import Blueprint


class Settings(TypedDict, total=False):
    """The keywords of an object's `class` line. Those left out come from the base class."""

    sprite: Sprite | None
    mask: Sprite | None
    solid: bool
    visible: bool
    persistent: bool
    depth: float


class ObjectType(Reference, type):
    """The type of objects. It lets a class stand where GML has an object's index."""

    __asset_name__: str
    __number__: int | None
    __settings__: Settings

    def __identity__(cls) -> Identity:
        return Identity("object", cls.__number__, cls.__asset_name__)


class Instance(
    BoxVariables, CollisionMethods, MotionMembers, LifecycleMethods, DrawMethods, Scope, Reference, metaclass=ObjectType
):
    """Subclass this to make an object, and give it `on_create`, `on_step` and so on. `World.create` makes instances.

    `class Wall(Instance, sprite=BOX, solid=True)` also takes `name`, `mask`, `visible`, `persistent` and `depth`.
    """

    __asset_name__: ClassVar[str] = "Instance"
    __number__: ClassVar[int | None] = None
    __settings__: ClassVar[Settings] = {}
    # The names of GML's built-in instance variables.
    __built_in__: ClassVar[frozenset[str]]

    __id__: int
    __blueprint__: Blueprint
    # Where the instance stands in every list of the roster.
    __order__: int
    __active__: bool
    __destroyed__: bool
    # Set once a destroyed instance's variables can no longer be reached from GML.
    __gone__: bool

    # The article's speeds. As in GameMaker, nothing adds them to x and y unasked.
    hv: float = 0.0
    vv: float = 0.0

    x = Placing(0.0)
    y = Placing(0.0)
    xstart = Real(0.0)
    ystart = Real(0.0)
    xprevious = Real(0.0)
    yprevious = Real(0.0)
    image_xscale = Placing(1.0)
    image_yscale = Placing(1.0)
    image_angle = Placing(0.0)
    sprite_index = SpriteSlot(NO_SPRITE)
    mask_index = SpriteSlot(NO_SPRITE)
    image_index = Real(0.0)
    image_speed = Real(1.0)
    image_alpha = Real(1.0)
    image_blend = Real(float(0xFFFFFF))
    depth = Real(0.0)
    solid = Flag(False)
    visible = Flag(True)
    persistent = Flag(False)

    def __init_subclass__(cls, *, name: str | None = None, **settings: Unpack[Settings]) -> None:
        if unknown := sorted(settings.keys() - Settings.__optional_keys__):
            raise TypeError(f"{cls.__name__}: an object has no setting {unknown[0]!r}")
        if hidden := sorted(vars(cls).keys() & Instance.__built_in__):
            raise TypeError(f"{cls.__name__}.{hidden[0]} would hide the built-in variable: set it in on_create")
        cls.__asset_name__ = name or cls.__name__
        cls.__number__ = None
        cls.__settings__ = cls.__settings__ | settings

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise TypeError(f"make instances with world.create({type(self).__name__}, x, y)")

    def __identity__(self) -> Identity:
        return Identity("instance", self.__id__, self.__asset_name__)

    def __repr__(self) -> str:
        return f"<{self.__asset_name__} {self.__id__} at ({self.x:g}, {self.y:g})>"

    @property
    def id(self) -> int:
        """The instance's number. Ids rise in creation order."""
        return self.__id__

    @property
    def object_index(self) -> type[Instance]:
        """The instance's object."""
        return type(self)

    @property
    def alarm(self) -> Alarms:
        """The twelve countdowns, in steps."""
        alarms: Alarms = self.__dict__.get("__alarms__") or self.__dict__.setdefault("__alarms__", Alarms())
        return alarms


_MEMBERS = {name: member for base in reversed(Instance.__mro__) for name, member in vars(base).items()}
Instance.__built_in__ = frozenset(name for name, member in _MEMBERS.items() if isinstance(member, (Variable, property)))
# What a new instance's dictionary starts as.
DEFAULTS = {name: member.default for name, member in _MEMBERS.items() if isinstance(member, Variable)}
READ_ONLY = frozenset(name for name, member in _MEMBERS.items() if isinstance(member, property) and not member.fset)
