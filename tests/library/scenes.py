"""A small game with assets, whose built-ins a test calls as GML would."""

from gmlike.assets import AudioGroup, Background, Game, Layer, Room, Sound, Sprite, View
from gmlike.assets.curves import AnimationCurve, CurveChannel, CurvePoint
from gmlike.library.arguments import as_routine, checked
from gmlike.library.registry import registry
from gmlike.loading import start
from gmlike.profile import Profile

BOX = Sprite(16, 8, name="spr_box", index=0, frames=4, fps=30, tags=("solid", "small"))
GROUND = Background(64, 32, name="bg_ground", index=0)
BEEP = Sound(name="snd_beep", index=0, duration=0.5, volume=0.5)
TUNE = Sound(name="snd_tune", index=1, duration=2, group="music")
MUSIC = AudioGroup(name="music", index=1)
RAMP = CurveChannel(name="ramp", points=(CurvePoint(0, 0), CurvePoint(0.5, 10), CurvePoint(1, 4)))
# Handles a third of the way along make the position linear and the value 3t² - 2t³.
EASE = CurveChannel(
    name="ease", curve="bezier", points=(CurvePoint(0, 0, after=(1 / 3, 0)), CurvePoint(1, 1, before=(-1 / 3, 0)))
)
CURVE = AnimationCurve(name="ac", index=0, channels=(RAMP, EASE))
FIRST = Room(
    name="first", index=0, width=1000, height=500, layers=(Layer(name="Things", depth=100),),
    views=(View(visible=True, width=200, height=100, port_width=400, port_height=200),), views_enabled=True,
)  # fmt: skip
SECOND = Room(name="second", index=1, width=100, height=100, layers=(Layer(name="Other"),))


class Scene:
    """`scene.layer_x(...)` calls a function; `scene["view_xview", 0]` is a variable."""

    def __init__(self, **profile):
        game = Game(
            profile=Profile(**profile), sprites=(BOX,), backgrounds=(GROUND,), sounds=(BEEP, TUNE), curves=(CURVE,),
            audio_groups=(AudioGroup(name="audiogroup_default", index=0), MUSIC), rooms=(FIRST, SECOND),
        )  # fmt: skip
        self.world = start(game)
        self.printed = []
        self.world.console.output = self.printed.append

    def __getattr__(self, name):
        return lambda *arguments: as_routine(registry().functions[name])(self.world.globals, *arguments)

    def __getitem__(self, key):
        name, *index = key if isinstance(key, tuple) else (key,)
        return checked(registry().variables[name].reader)(self.world, *index)

    def __setitem__(self, key, value):
        name, *index = key if isinstance(key, tuple) else (key,)
        checked(registry().variables[name].writer)(self.world, *index, value)


def constant(name):
    return registry().constants[name]
