"""Small games with sequences, written as room files."""

import pytest

from gmlike import loading

COMMON = """
room = { width = 640, height = 480 }
sprites.spr_box = { width = 16, height = 8, origin = [4, 2] }
sprites.spr_film = { width = 8, height = 8, frames = 4, fps = 30 }
sounds.snd_hum = { duration = 10 }
objects.obj_a = { sprite = "spr_box" }
objects.obj_b = { sprite = "spr_box" }
"""


class Show:
    """A game in which `start`, GML in the room's creation code, has run. `lines` are what it has printed."""

    def __init__(self, file, toml, start, script, target):
        text = COMMON.replace("480 }", f"480, creation_code = '''{start}''' }}")
        file.write_text(f"scripts = ['''function say(it) {{ show_debug_message(it); }} {script}''']\n{text}{toml}")
        self.lines = []
        game = loading.read(file, target=target)
        self.world = loading.start(game, prepare=lambda world: setattr(world.console, "output", self.lines.append))

    @property
    def struct(self):
        """The oldest sequence instance."""
        return self.world.scenery.sequences[0].playback.struct

    def follow(self, read, steps):
        """What `read` gives after each of some steps."""
        return [self.world.step() or read() for _ in range(steps)]

    def only(self, name):
        (instance,) = self.world.instances(name)
        return instance


@pytest.fixture
def show(tmp_path):
    def make(toml, start="", script="", *, target="html5", creates=True):
        first = 'global.it = layer_sequence_create("Instances", 100, 50, seq);' if creates else ""
        return Show(tmp_path / "show.toml", toml, first + start, script, target)

    return make
