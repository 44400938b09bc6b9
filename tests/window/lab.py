"""A small game for the debugger's tests. The player's box is 50 to 70 across, and the wall's 140 to 180."""

FILES = {
    "lab.toml": """
room = { width = 320, height = 200, speed = 20 }
instances = [
    { object = "obj_wall", x = 160, y = 100 },
    { object = "obj_player", x = 60, y = 100 },
    { object = "obj_ball", x = 280, y = 30 },
]
sprites.spr_player = { width = 20, height = 20, origin = [10, 10], colour = "#806020" }
sprites.spr_wall = { width = 40, height = 40, origin = [20, 20], colour = "#405070" }
sprites.spr_ball = { width = 30, height = 30, origin = [15, 15], mask = "ellipse", colour = "#704050" }
objects.obj_wall = { sprite = "spr_wall" }
objects.obj_ball = { sprite = "spr_ball", python = "ball.py:Ball" }
objects.obj_player = { sprite = "spr_player", events.step = { file = "player.gml" } }
""",
    "player.gml": """hv = keyboard_check(vk_right) * 2;
if (!place_meeting(x + hv, y, obj_wall)) x += hv;
sees = collision_line(x, y + 5, x + 200, y + 5, obj_wall, false, true) != noone;
if (keyboard_check(ord("Q"))) x = missing;
""",
    "ball.py": """from gmlike import Instance

class Ball(Instance):
    def on_create(self):
        self.age = 0

    def on_step(self):
        self.age += 1
""",
}


def write_lab(folder):
    for name, text in FILES.items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            save(folder / name, text)
    return folder / "lab.toml"


def edit(folder, name, old, new):
    assert old in FILES[name]
    save(folder / name, FILES[name].replace(old, new))


def save(path, text):
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    draft.replace(path)
