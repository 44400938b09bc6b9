"""What the fuzzer feeds. Each reader gives its first samples, and may fail only with an error meant for the user."""

import io
import itertools
import json
import shutil
import tomllib
import zipfile
from pathlib import Path

from PIL import Image

from gmlike import loading
from gmlike.assets import Code, File
from gmlike.assets.images import opaque_bounds
from gmlike.engine.host.limits import Limits
from gmlike.formats.text import decode, read_text
from gmlike.profile import Profile
from gmlike.regression.input_files import read_input
from gmlike.regression.reader import read_trace
from gmlike.regression.verdicts import diff

ROOT = Path(__file__).parents[2]
PROJECTS = ROOT / "tests/formats/projects/fixtures"
DIALECTS = ("2.3", "2.2", "1.x")


def play(game, player=None):
    def silence(world):
        world.console.output = world.console.notice = lambda text: None

    world = loading.start(game, limits=Limits(seconds=0.05, depth=300), prepare=silence)
    for _ in range(2):
        if player:
            player.feed(world)
        world.step()


class Reader:
    """A sample's first byte chooses among `ways`, and the rest is a file's content."""

    instrumented = ("gmlike.formats", "gmlike.assets")
    ways = ("",)

    def __init__(self, folder):
        self.folder = folder

    def saved(self, name, content):
        (self.folder / name).write_bytes(content)
        return self.folder / name


class Gml(Reader):
    instrumented = ("gmlike.gml",)
    ways = DIALECTS

    def samples(self):
        for file in sorted(ROOT.glob("tests/**/*.gml")) + sorted(ROOT.glob("rooms/*.gml")):
            for paragraph in file.read_bytes().split(b"\n\n"):
                yield self.ways[len(paragraph) % 5 // 2], paragraph[:600]

    def read(self, dialect, content):
        code = Code(decode(content, "fuzz.gml"), "fuzz.gml")
        play(loading.script_game([code], Profile.of_dialect(dialect, "modern", "html5")))


class Rooms(Reader):
    ways = ("room.toml", "room.json")

    def samples(self):
        shutil.copytree(PROJECTS, self.folder, dirs_exist_ok=True)
        for file in ROOT.glob("rooms/*.gml"):
            shutil.copy(file, self.folder)
        rooms = [ROOT / f"rooms/{name}.toml" for name in ("push_out", "platformer", "top_down")]
        for file in (PROJECTS / "cellar.toml", *rooms):
            yield "room.toml", file.read_bytes()
            yield "room.json", json.dumps(tomllib.loads(read_text(file))).encode()
        for part in read_text(ROOT / "docs/room-files.md").split("```toml\n")[1:]:
            yield "room.toml", part.partition("```")[0].encode()
        for file in sorted(ROOT.glob("tests/reference/cases/*.json"), key=lambda file: file.stat().st_size)[:12]:
            yield "room.json", file.read_bytes()

    def read(self, name, content):
        play(loading.read(self.saved(name, content)))


class Inputs(Reader):
    instrumented = ("gmlike.formats", "gmlike.regression")

    def samples(self):
        pad = {"slot": 1, "description": "pad", "buttons": {"gp_face1": 1}, "axes": {"gp_axislh": -0.5}}
        step = {"keys": ["A"], "mouse": [3, 4.5], "buttons": ["mb_left"], "wheel": 1, "typed": "a", "gamepads": [pad]}
        yield "", b'{"1": ["vk_left", "code186"], "2": []}'
        yield "", json.dumps({"input": {"1": step, "2": {"keys": []}}}).encode()

    def read(self, _, content):
        play(loading.script_game([], Profile()), read_input(self.saved("input.json", content)))


class Traces(Inputs):
    def samples(self):
        header = {"gmlike_trace": 1, "seed": 3, "time_limit": 2, "depth_limit": 500, "watch": ["obj_a:x"]}
        values = {"x": 1.5, "a": [{"real": "nan"}, {"struct": {"b": {"instance": 7}}}, {"int64": "5"}], "s": "t"}
        first = {"step": 0, "room": "r", "instances": [{"id": 7, "object": "obj_a", "vars": values}], "globals": {}}
        last = {"step": 1, "gone": [7], "input": {"keys": ["A"]}, "probes": [["p", 1]], "end": "steps"}
        self.first = self.saved("first.jsonl", "\n".join(map(json.dumps, (header, first, last))).encode())
        yield "", self.first.read_bytes()
        for file in sorted(ROOT.glob("tests/rooms/test_goldens/*.jsonl")):
            yield "", b"\n".join([*file.read_bytes().split(b"\n")[:4], b'{"step": 3, "end": "steps"}'])

    def read(self, _, content):
        trace = read_trace(self.saved("trace.jsonl", content))
        play(loading.script_game([], Profile()), trace.player())
        for expected, actual in itertools.permutations([trace, read_trace(self.first)]):
            str(diff(expected, actual))


class YyProjects(Reader):
    ways = tuple(sorted(str(file.relative_to(PROJECTS)) for file in PROJECTS.rglob("*.yy*")))

    def samples(self):
        shutil.copytree(PROJECTS, self.folder, dirs_exist_ok=True)
        return ((name, (PROJECTS / name).read_bytes()) for name in self.ways)

    def read(self, name, content):
        try:
            self.saved(name, content)
            play(loading.read(self.folder / Path(name).parts[0]))
        finally:
            shutil.copy(PROJECTS / name, self.folder / name)


class GmxProjects(YyProjects):
    ways = tuple(sorted(str(file.relative_to(PROJECTS)) for file in PROJECTS.rglob("*.gmx")))


class Archives(Reader):
    instrumented = ("gmlike.formats", "gmlike.assets", "zipfile")

    def samples(self):
        for version, method in itertools.product(("2024", "gmx"), (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", method) as archive:
                for file in sorted((PROJECTS / version).rglob("*.*")):
                    archive.write(file, file.relative_to(PROJECTS))
            yield "", packed.getvalue()

    def read(self, _, content):
        game = loading.read(self.saved("game.yyz", content))
        for sprite in game.sprites:
            opaque_bounds(sprite.images)


class Images(Reader):
    instrumented = ("gmlike.formats", "gmlike.assets", "PIL")

    def samples(self):
        self.room = self.saved(
            "room.toml",
            b'room = { width = 64, height = 64 }\ninstances = [{ object = "o", x = 0, y = 0 }]\n'
            b'sprites.s = { image = "image.png", frames = 2, mask = "precise" }\n'
            b'objects.o = { sprite = "s", events.step = "position_meeting(1, 1, id)" }',
        )
        for kind, mode in (*itertools.product(("PNG", "GIF", "BMP"), ("RGBA", "P", "1")), ("JPEG", "RGB")):
            saved = io.BytesIO()
            Image.linear_gradient("L").resize((8, 4)).convert(mode).save(saved, kind)
            yield "", saved.getvalue()

    def read(self, _, content):
        opaque_bounds([File(self.saved("image.png", content))])
        play(loading.read(self.room))


READERS = {
    "gml": Gml, "rooms": Rooms, "inputs": Inputs, "traces": Traces, "yy": YyProjects, "gmx": GmxProjects,
    "yyz": Archives, "images": Images,
}  # fmt: skip
