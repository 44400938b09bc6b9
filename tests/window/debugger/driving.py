"""A debugger with no window."""

from itertools import takewhile

from gmlike import loading
from gmlike.engine.drawing.commands import Text
from gmlike.session import LiveInput
from gmlike.window import Session
from gmlike.window.compositor import Compositor
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.hotspots import Heading
from gmlike.window.debugger.launch import LaunchConfig
from gmlike.window.debugger.view import View


def debugger_of(source, player=None, trace=None):
    launch = LaunchConfig(source, loading.read(source))
    debugger = Debugger(Session(launch.start(), player, live_input=LiveInput()), launch, trace)
    View(debugger).act(Action.TOGGLE)
    return debugger


def go(debugger, step, *keys):
    debugger.session.live_input.devices.keyboard.hold(*keys)
    debugger.go_to(step)
    debugger.finish_pending()


def one(debugger, name):
    return debugger.session.world.instances(name)[0]


def texts(view, width=1000, height=700):
    view.compose(Compositor(view.debugger.session.world), width, height)
    return [each for pen in view.pens for each in (*pen.commands, *pen.on_top) if isinstance(each, Text)]


def shown(view):
    """The inspector in a window that is tall enough for every row, with what stands side by side joined by spaces."""
    lines = {}
    for text in sorted(texts(view, 1300, 4000), key=lambda text: text.x):
        if text.x > view.viewport.width and text.y < 3800:
            lines.setdefault(next((y for y in lines if abs(y - text.y) < 5), text.y), []).append(text.text)
    return [" ".join(" ".join(lines[y]).split()) for y in sorted(lines)]


def section(view, title):
    """One section's heading and rows."""
    lines, titles = shown(view), tuple(each.title for _, each in view.hotspots if isinstance(each, Heading))
    start = next(number for number, line in enumerate(lines) if line.startswith(title))
    return [lines[start], *takewhile(lambda line: not line.startswith(titles), lines[start + 1 :])]


def write_room(folder, objects, instances, more=""):
    """A room of 10 px boxes with their origins at the top left. `objects` gives each one's lines of TOML."""
    text = f"room = {{ width = 400, height = 300, speed = 10 }}\nsprites.box = {{ width = 10, height = 10 }}\n{more}\n"
    placed = (f'{{ object = "{name}", x = {x}, y = {y} }}' for name, x, y in instances)
    text += f"instances = [{', '.join(placed)}]\n"
    text += "".join(f'[objects.{name}]\nsprite = "box"\n{lines}\n' for name, lines in objects.items())
    (folder / "yard.toml").write_text(text)
    return folder / "yard.toml"


def view_of(folder, step, objects, instances, more=""):
    """A view of such a room, in which the first instance is A and its Step event is `step`, in step.gml."""
    (folder / "step.gml").write_text(step)
    name = instances[0][0]
    objects = objects | {name: f'events.step = {{ file = "step.gml" }}\n{objects.get(name, "")}'}
    debugger = debugger_of(write_room(folder, objects, instances, more))
    debugger.selection.choose(one(debugger, name))
    return View(debugger)
