"""The state of an asset track in one playing sequence, and how its parameter tracks set that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import add, mul

from gmlike.assets import ParticleSystem
from gmlike.engine.particles.systems import System
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.geometry.transforms import Transform, placement, rounded, shift
from gmlike.library.accessors import real
from gmlike.library.sequences.fields import CheckedStruct, Field, checked
from gmlike.library.sequences.keyframes import colour_at, integral, key_at, value_at
from gmlike.library.sequences.structs import NOTHING, Keyframe, Track, argb, kind_of, whole
from gmlike.values import NOONE, Array, Value, to_real

PARAMETER_KINDS = frozenset({"real", "colour", "bool", "string", "audioeffect"})
# By a parameter's name, the variable that each of its channels sets.
_NUMBERS = {
    "position": ("posx", "posy"), "scale": ("scalex", "scaley"), "rotation": ("rotation",),
    "origin": ("xorigin", "yorigin"), "image_index": ("imageindex",), "image_speed": ("imagespeed",),
    "gain": ("gain",), "pitch": ("pitch",), "falloff": ("falloffRef", "falloffMax", "falloffFactor"),
    "frameSize": ("frameSizeX", "frameSizeY"), "characterSpacing": ("characterSpacing",),
    "lineSpacing": ("lineSpacing",), "paragraphSpacing": ("paragraphSpacing",),
}  # fmt: skip
_COLOURS = {"blend_multiply": "colourmultiply", "blend_add": "colouradd"}
_ALIASES = {
    "image_angle": "rotation", "image_blend": "blend_multiply", "frame_size": "frameSize",
    "character_spacing": "characterSpacing", "line_spacing": "lineSpacing", "paragraph_spacing": "paragraphSpacing",
}  # fmt: skip
# The parameters that pass to the tracks within, and how each is combined with such a track's own.
_INHERITED: dict[str, Callable[[float, float], float]] = {
    "blend_multiply": mul, "blend_add": add, "gain": mul, "pitch": mul, "falloff": mul, "image_speed": mul,
    "image_index": add,
}  # fmt: skip


@dataclass(eq=False)
class TrackState:
    """What an active track holds besides its variables."""

    transform: Transform = field(default_factory=Transform)
    # The frame that its parameters are for, and its keyframe there.
    frame: float | None = None
    key: Keyframe | None = None
    # The parameters that were set for that frame: by it or a track around it, and by it alone.
    given: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()
    # The parameters whose track applies only once, and has.
    applied_once: frozenset[str] = frozenset()
    # How many of the sequence's frames its animation has run for, if it has an image speed.
    distance: float | None = None
    # The frame of its sprite that shows.
    image: float = 0
    # The particle system that it shows, with the keyframe and the asset that it was made for.
    particles: tuple[Keyframe, ParticleSystem, System] | None = None
    # The active tracks within it, by their tracks: its own, and a nested sequence's.
    inner: dict[Track, ActiveTrack] = field(default_factory=dict)


def _was_set(parameter: str, active: ActiveTrack) -> None:
    state = active.__state__
    state.given, state.own = state.given | {parameter}, state.own | {parameter}
    if parameter in ("position", "scale", "rotation", "origin"):
        set_transform(active, own_transform(active))


def _number(default: float, parameter: str) -> Field[float]:
    return Field(default, real, partial(_was_set, parameter))


def _colour(default: float, parameter: str) -> Field[Array]:
    return Field([default] * 4, argb, partial(_was_set, parameter))


def _matrix(world: World, value: Value) -> Array:
    if not isinstance(value, list) or len(value) != 16:
        raise ArgumentError(value, "an array of 16 numbers")
    return [to_real(entry) for entry in value]


def _matrix_was_set(active: ActiveTrack) -> None:
    active.__state__.transform = rounded(*(active.matrix[index] for index in (0, 1, 4, 5, 12, 13)))
    active.__state__.given |= {"position", "scale", "rotation"}


class ActiveTrack(CheckedStruct):
    """An entry of `activeTracks`. What a game assigns lasts until a parameter track sets it again."""

    __noun__ = "an active track"
    __state__: TrackState
    track = Field[Value](NOTHING)
    parent = Field[Value](NOTHING)
    activeTracks = Field[Array]([])
    matrix = Field[Array]([], _matrix, _matrix_was_set)
    posx = _number(0.0, "position")
    posy = _number(0.0, "position")
    scalex = _number(1.0, "scale")
    scaley = _number(1.0, "scale")
    rotation = _number(0.0, "rotation")
    xorigin = _number(0.0, "origin")
    yorigin = _number(0.0, "origin")
    colourmultiply = _colour(1.0, "blend_multiply")
    colormultiply = _colour(1.0, "blend_multiply")
    colouradd = _colour(0.0, "blend_add")
    coloradd = _colour(0.0, "blend_add")
    imageindex = Field(0.0, whole, partial(_was_set, "image_index"))
    imagespeed = _number(1.0, "image_speed")
    gain = _number(1.0, "gain")
    pitch = _number(1.0, "pitch")
    falloffRef = _number(100.0, "falloff")
    falloffMax = _number(10000.0, "falloff")
    falloffFactor = _number(1.0, "falloff")
    frameSizeX = _number(0.0, "frameSize")
    frameSizeY = _number(0.0, "frameSize")
    characterSpacing = _number(0.0, "characterSpacing")
    lineSpacing = _number(0.0, "lineSpacing")
    paragraphSpacing = _number(0.0, "paragraphSpacing")
    spriteIndex = Field[Value](NOTHING)
    instanceID = Field[Value](float(NOONE))
    soundIndex = Field[Value](NOTHING)
    emitterIndex = Field[Value](NOTHING)
    sequence = Field[Value](NOTHING)
    sequenceID = Field[Value](NOTHING)


def own_transform(active: ActiveTrack) -> Transform:
    """The transform that a track's variables describe."""
    origin = active.xorigin, active.yorigin
    return placement(active.posx, active.posy, active.scalex, active.scaley, active.rotation, origin)


def set_transform(active: ActiveTrack, transform: Transform) -> None:
    """Store a track's transform, and show it as `matrix`."""
    xx, xy, yx, yy, x, y = active.__state__.transform = transform
    vars(active)["matrix"] = [xx, xy, 0.0, 0.0, yx, yy, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, 0.0, 1.0]


def _store_colour(active: ActiveTrack, name: str, parts: list[float]) -> None:
    vars(active)[name] = vars(active)[name.replace("colour", "color")] = parts


def read_parameters(active: ActiveTrack, outer: ActiveTrack | None, frame: float, length: float) -> None:
    """Set a track's variables from its parameter tracks. `outer` is the track around it."""
    state, variables = active.__state__, vars(active)
    variables["xorigin"] = variables["yorigin"] = 0.0
    # A parameter that is applied once is applied again while the track around it keeps setting that parameter.
    repeated = {"origin", *(outer.__state__.given - outer.__state__.applied_once if outer else ())}
    applied_once, given = set(state.applied_once - repeated), set()
    state.frame, state.distance = frame, None
    for track in checked(active.track.tracks, Track):
        if kind_of(track) not in PARAMETER_KINDS or not track.enabled:
            continue
        name = _ALIASES.get(track.name, track.name)
        if not track.__initial__:
            applied_once.discard(name)
        elif name in applied_once or name in given:
            continue
        else:
            applied_once.add(name)
        if _apply(active, track, name, frame, length):
            given.add(name)
    state.given = state.own = frozenset(given)
    state.applied_once = frozenset(applied_once - repeated)


def _apply(active: ActiveTrack, track: Track, name: str, frame: float, length: float) -> bool:
    """Apply one parameter track, and return whether it sets anything."""
    kind = kind_of(track)
    if kind == "real" and name in _NUMBERS:
        for channel, variable in enumerate(_NUMBERS[name]):
            if (value := value_at(track, channel, frame, length)) is not None:
                vars(active)[variable] = value
        if name == "image_speed" and (key := key_at(active.track, frame, length)):
            active.__state__.distance = integral(track, key.frame, frame, length)
        return True
    if kind == "colour" and name in _COLOURS:
        _store_colour(active, _COLOURS[name], colour_at(track, frame, length) or [1.0] * 4)
        return True
    if kind == "audioeffect" or name.lower().startswith("texteffect"):
        active.world.console.notice("the audio effects and text effects in sequences are skipped")
    return False


def place_within(active: ActiveTrack, outer: ActiveTrack | None) -> None:
    """Work out a track's transform, and combine its parameters with those of the track around it."""
    transform = own_transform(active)
    if outer is not None:
        if not int(outer.track.traits) & 1:
            transform = transform.then(shift(outer.xorigin, outer.yorigin))
        state, theirs = active.__state__, outer.__state__.given
        for name, combine in _INHERITED.items():
            if name in theirs:
                _inherit(active, outer, name, combine if name in state.own else lambda _, inherited: inherited)
        state.given |= theirs
    set_transform(active, transform)


def _inherit(active: ActiveTrack, outer: ActiveTrack, name: str, combine: Callable[[float, float], float]) -> None:
    if name in _COLOURS:
        own, inherited = (argb(active.world, getattr(each, _COLOURS[name])) for each in (active, outer))
        _store_colour(active, _COLOURS[name], list(map(combine, own, inherited)))
    for variable in _NUMBERS.get(name, ()):
        vars(active)[variable] = combine(getattr(active, variable), getattr(outer, variable))
