"""A debugger with no window."""

from gmlike import loading
from gmlike.engine.drawing.commands import Text
from gmlike.session import LiveInput
from gmlike.window import Session
from gmlike.window.compositor import Compositor
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.control import Debugger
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
