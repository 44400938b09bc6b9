"""Instance: the base class of every object.

Its public names are GML's built-in variables and functions, `hv`, `vv` and `world`, and there must never be another:
any other name may be a game's own variable. The engine's state has dunder names, which GML cannot spell.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypedDict, Unpack

from gmlike.assets import EVENTS, Sprite, parse_event
from gmlike.engine.collisions import CollisionMethods
from gmlike.engine.collisions.boxes import BoxVariables
from gmlike.engine.drawing import DrawMethods
from gmlike.engine.events.alarms import Alarms
from gmlike.engine.events.dispatch import EventMethods
from gmlike.engine.events.timelines import TimelineVariables
from gmlike.engine.lifecycle import LifecycleMethods
from gmlike.engine.motion import MotionMembers
from gmlike.engine.scenery.animation import AnimatedSprite, AnimationSpeed, Playhead
from gmlike.engine.scenery.depth import NO_LAYER, Depth, LayerSlot
from gmlike.engine.scenery.layers import ROOM
from gmlike.engine.variables import (
    NO_SPRITE,
    Flag,
    Position,
    Previous,
    Real,
    SpriteSlot,
    Tint,
    Transform,
    Variable,
    Visibility,
    number_for,
)
from gmlike.values import HasVariables, Identity, Reference, Struct, to_int, truthy

if TYPE_CHECKING:
    from gmlike.engine.population.blueprints import Blueprint
    from gmlike.engine.world import World


class Settings(TypedDict, total=False):
    """The keywords of an object's `class` line. Those left out come from the base class."""

    sprite: Sprite | None
    mask: Sprite | None
    solid: bool
    visible: bool
    persistent: bool
    depth: float


class EventEdits:
    """Counts the event methods that were set on any class or deleted, so that a World knows to read its own again."""

    count = 0


class ObjectType(Reference, type):
    """The type of objects. It lets a class be used wherever GML expects an object index."""

    __asset_name__: str
    # The same, unless a Python class of another name implements the object: then that name.
    __alias__: str
    __number__: int | None
    __settings__: Settings
    # The asset names of the class and its ancestors.
    __names__: frozenset[str]
    __is_instance__: Callable[[object], bool]

    def __identity__(cls) -> Identity:
        return Identity("object", cls.__number__, cls.__asset_name__)

    def __eq__(cls, other: object) -> bool:
        """A game's object equals every class that stands for it. Classes outside any game are only themselves."""
        if not isinstance(other, ObjectType) or (cls.__number__ is None and other.__number__ is None):
            return NotImplemented
        return cls.__asset_name__ == other.__asset_name__ or cls.__alias__ == other.__alias__

    def __hash__(cls) -> int:
        return hash(cls.__alias__)

    if not TYPE_CHECKING:
        # Each class has its own test, so that the engine's `isinstance(value, Instance)` runs no Python.
        __instancecheck__ = property(attrgetter("__is_instance__"))

        def __setattr__(cls, attribute, value):
            super().__setattr__(attribute, value)
            EventEdits.count += attribute.startswith("on_")

        def __delattr__(cls, attribute):
            super().__delattr__(attribute)
            EventEdits.count += attribute.startswith("on_")


def _is_instance_of(cls: ObjectType, value: object) -> bool:
    kind = type(value)
    return cls.__asset_name__ in getattr(kind, "__names__", ()) and cls in kind.__mro__


def _misspelt_event(method: str) -> str | None:
    """A hint, if an `on_` method's name is not an event's but looks like a typo for one."""
    name = method.removeprefix("on_")
    try:
        parse_event(name, "_")
    except ValueError as error:
        import difflib

        if name.startswith("key_"):
            return str(error)
        first, _, rest = name.partition("_")
        if difflib.get_close_matches(first, ["collision"], cutoff=0.8):
            return f"did you mean on_collision_{rest or 'OBJECT'}?"
        swapped = ["_".join(reversed(name.split("_")))]
        nearest = difflib.get_close_matches(name, EVENTS, n=1, cutoff=0.75) or [n for n in swapped if n in EVENTS]
        return f"did you mean on_{nearest[0]}?" if nearest else None
    return None


def _initialisers(cls: type) -> list[str]:
    """The `__init__` methods of a class and its mixins. A parent object's have had their warning already."""
    known = {id(each) for base in cls.__bases__ if isinstance(base, ObjectType) for each in base.__mro__}
    new = [each for each in cls.__mro__ if id(each) not in known]
    return [f"{each.__name__}.{name}" for each in new for name in ("__init__", "__post_init__") if name in vars(each)]


class Instance(
    BoxVariables,
    CollisionMethods,
    MotionMembers,
    LifecycleMethods,
    EventMethods,
    TimelineVariables,
    DrawMethods,
    HasVariables,
    Reference,
    metaclass=ObjectType,
):
    """Subclass this to make an object, and give it `on_create`, `on_step` and so on. `World.create` makes instances.

    `class Wall(Instance, sprite=BOX, solid=True)` also takes `name`, `mask`, `visible`, `persistent` and `depth`.
    """

    __asset_name__: ClassVar[str] = "Instance"
    __alias__: ClassVar[str] = "Instance"
    __names__: ClassVar[frozenset[str]] = frozenset()
    __number__: ClassVar[int | None] = None
    __settings__: ClassVar[Settings] = {}
    # The names of GML's built-in instance variables.
    __built_in__: ClassVar[frozenset[str]]

    world: World
    # The id in traces, which rises in creation order and is never reused; and GML's `id`, which is the same on every
    # visit for an instance that a room places.
    __id__: int
    __gml_id__: int
    __blueprint__: Blueprint
    # Sort keys: among the instances of an object, and among the instances that handle an event. See `Roster`.
    __order__: int
    __event_order__: int
    __active__: bool
    __destroyed__: bool
    # Set once a destroyed instance's variables can no longer be reached from GML.
    __purged__: bool
    # Set during its Destroy and Clean Up events.
    __destroying__ = False
    __playhead__ = Playhead(0.0)
    __alarms__: Alarms | None = None
    # Whether a room placed it.
    __placed__ = False
    # If so, its rank in drawing, on the scale of `__id__`.
    __layer_order__: int
    # Its collision space, which is that of its layer. It is 0, and so false, except on a UI layer.
    __space__ = ROOM
    # Whether it was under the pointer, and outside the room, at the last check.
    __hovered__ = False
    __outside__ = False
    # The struct of the sequence that controls it; and the same, but kept once that has finished.
    __sequence__: Struct | None = None
    __last_sequence__: Struct | None = None
    __drawn_by_sequence__ = True

    # The speeds that `push_out` reads. They are ordinary variables: unlike `hspeed`, they do not move the instance.
    hv: float = 0.0
    vv: float = 0.0

    x = Position(0.0)
    y = Position(0.0)
    xstart = Real(0.0)
    ystart = Real(0.0)
    xprevious = Previous(0.0)
    yprevious = Previous(0.0)
    image_xscale = Transform(1.0)
    image_yscale = Transform(1.0)
    image_angle = Transform(0.0)
    sprite_index = AnimatedSprite(NO_SPRITE)
    mask_index = SpriteSlot(NO_SPRITE)
    image_speed = AnimationSpeed(1.0)
    image_alpha = Tint(1.0)
    image_blend = Tint(float(0xFFFFFF))
    depth = Depth(0.0)
    layer = LayerSlot(NO_LAYER)
    solid = Flag(False)
    visible = Visibility(True)
    persistent = Flag(False)

    def __init_subclass__(cls, *, name: str | None = None, **settings: Unpack[Settings]) -> None:
        if unknown := sorted(settings.keys() - Settings.__optional_keys__):
            raise TypeError(f"{cls.__name__}: an object has no setting {unknown[0]!r}")
        if hidden := sorted(vars(cls).keys() & Instance.__built_in__):
            raise TypeError(f"{cls.__name__}.{hidden[0]} would hide the built-in variable: set it in on_create")
        for method, member in vars(cls).items():
            if method.startswith("on_") and callable(member) and (problem := _misspelt_event(method)):
                warnings.warn(f"{cls.__name__}.{method} is not an event and will not run: {problem}", stacklevel=2)
        for slot in ("sprite", "mask"):
            if isinstance(sprite := settings.get(slot), (str, tuple, type)):
                raise TypeError(f"{cls.__name__}: {slot} must be a Sprite, such as Sprite(32, 32), not {sprite!r}")
        for initialiser in _initialisers(cls):
            advice = "the engine makes instances itself, so set variables in on_create, or pass them to world.create"
            warnings.warn(f"{initialiser} will not run: {advice}", stacklevel=2)
        cls.__asset_name__ = cls.__alias__ = name or cls.__name__
        cls.__names__ = frozenset(base.__asset_name__ for base in cls.__mro__ if isinstance(base, ObjectType))
        cls.__is_instance__ = partial(_is_instance_of, cls)
        cls.__number__ = None
        cls.__settings__ = cls.__settings__ | settings

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise TypeError(f"make instances with world.create({type(self).__name__}, x, y)")

    def __identity__(self) -> Identity:
        return Identity("instance", self.__gml_id__, self.__asset_name__)

    def __index__(self) -> int:
        return self.__gml_id__

    def __eq__(self, other: object) -> bool:
        """As in GML, an instance equals its id, and so the one that its room placed there on another visit."""
        if other.__class__ is int or other.__class__ is float:
            return self.__gml_id__ == other
        if isinstance(other, Instance):
            return self.__gml_id__ == other.__gml_id__ and self.world is other.world
        return NotImplemented

    # By identity: the engine's tables must tell those two apart, and are its hottest paths.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self.__asset_name__} {self.__gml_id__} at ({self.x:g}, {self.y:g})>"

    @property
    def id(self) -> int:
        """The instance's number. One that a room places has the same number on every visit."""
        return self.__gml_id__

    @property
    def object_index(self) -> type[Self]:
        """The instance's object."""
        return type(self)

    @property
    def alarm(self) -> Alarms:
        """The twelve countdowns, in steps."""
        if self.__alarms__ is None:
            self.__alarms__ = Alarms(whole=self.world.profile.windows)
        return self.__alarms__

    @alarm.setter
    def alarm(self, steps: float) -> None:
        # As in GML, no index means alarm 0.
        self.alarm[0] = steps

    @property
    def image_index(self) -> float:
        """The frame that is showing. It advances by `image_speed` times the sprite's own speed."""
        return self.__playhead__.index

    @image_index.setter
    def image_index(self, value: float | Reference) -> None:
        index = self.world.narrow(number_for("image_index", value))
        # Writing a fraction is never without effect, since the time is then worked out from it again.
        if index != self.__playhead__.index or index % 1:
            self.world.animator.seek(self, index)

    @property
    def image_single(self) -> float:
        """From GameMaker before Studio: the frame, if the animation is stopped, or else -1."""
        return -1.0 if self.image_speed else self.image_index

    @image_single.setter
    def image_single(self, value: float) -> None:
        frame = to_int(number_for("image_single", value))
        self.image_speed = float(frame < 0)
        if frame >= 0:
            self.image_index = frame

    @property
    def in_sequence(self) -> bool:
        """Whether a sequence that has not finished controls the instance."""
        return self.__sequence__ is not None

    @property
    def sequence_instance(self) -> Any:
        """The struct of that sequence, or None."""
        return self.__sequence__

    @property
    def drawn_by_sequence(self) -> bool:
        """Whether its sequence draws it, in its track's place. HTML5 also says so of an instance in no sequence."""
        return self.__drawn_by_sequence__ and not (self.world.profile.windows and self.__last_sequence__ is None)

    @drawn_by_sequence.setter
    def drawn_by_sequence(self, value: float | Reference) -> None:
        self.__drawn_by_sequence__ = truthy(value)

    @property
    def image_number(self) -> float:
        """How many frames the sprite has."""
        sprite = self.world.catalog.find(Sprite, self.sprite_index)
        return float(sprite.known_frames if sprite else 0)


Instance.__is_instance__ = vars(type)["__instancecheck__"].__get__(Instance)
_MEMBERS = {name: member for base in reversed(Instance.__mro__) for name, member in vars(base).items()}
Instance.__built_in__ = frozenset(name for name, member in _MEMBERS.items() if isinstance(member, (Variable, property)))
# What a new instance's dictionary starts as.
DEFAULTS = {name: member.default for name, member in _MEMBERS.items() if isinstance(member, Variable)}
READ_ONLY = frozenset(name for name, member in _MEMBERS.items() if isinstance(member, property) and not member.fset)
