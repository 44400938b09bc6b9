"""Play a game in a window. F1 lists the debugger's keys, and Esc quits unless the game reads it.

example: gmlike run my_game --steps 60 --screenshot room.png
"""

from __future__ import annotations

import argparse
import io
import itertools
import os
import time
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import gmlike
from gmlike import loading
from gmlike.cli.options import (
    add_play_options,
    add_profiler_option,
    chosen_room,
    input_file,
    scripted_input,
    start_world,
)
from gmlike.cli.profiler import profiling
from gmlike.engine.host.dialogs import Dialogs
from gmlike.engine.host.files import Files
from gmlike.engine.host.saves import read_saves
from gmlike.engine.world import World
from gmlike.errors import InputError, Place
from gmlike.formats.text import MAX_TRACE_BYTES, read_text
from gmlike.profile import play_settings
from gmlike.regression.output import check_trace_path
from gmlike.regression.picture_files import check_picture_path
from gmlike.regression.players import ScriptedPlayer
from gmlike.regression.reader import Trace, is_trace
from gmlike.regression.writer import TraceWriter
from gmlike.terminal import to_standard_output
from gmlike.values import to_text
from gmlike.window import NoWindow, Session, StartUpDialogs, open_window
from gmlike.window.debugger.bindings import Bindings
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.launch import LaunchConfig
from gmlike.writing import replacing, writing

if TYPE_CHECKING:
    from gmlike.window.game_window import GameWindow

# The example rooms, in the order in which the demo goes through them.
EXAMPLES = ("demo", "compare", "four_conditions", "top_down", "platformer", "tiled_level")
SECONDS_WITHOUT_A_WINDOW = 3
# An object with more instances than this is counted, not listed.
MAX_LISTED = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add(
        "source",
        metavar="SOURCE",
        type=Path,
        nargs="?",
        help="a script, room file, game folder or project (default: a demo, and the example rooms)",
    )
    add("--debug", action="store_true", help="open the debugger: overlay, inspector, rewinding and reloading")
    add("--screenshot", metavar="PNG", type=Path, help="save the last frame, or with .gif the whole run")
    add("--record", metavar="TRACE", type=Path, help="write a trace of the run, including the input")
    add_profiler_option(parser)
    add_play_options(parser)


def demo_room() -> Path:
    """The demo's room file: beside the package in a checkout, and inside it once installed from a wheel."""
    package = Path(gmlike.__file__).resolve().parent
    in_checkout = package.parent / "rooms" / "demo.toml"
    if in_checkout.is_file() and (package.parent / "pyproject.toml").is_file():
        return in_checkout
    return package / "rooms" / "demo.toml"


def run(args: argparse.Namespace) -> int:
    """Play the game, or with no source the demo and then the other examples."""
    # A recording or a script belongs to one game.
    if args.source or args.record or args.input or args.room:
        return _run(args, args.source or demo_room()).status
    for name in itertools.cycle(EXAMPLES):
        if not (outcome := _run(args, demo_room().with_name(f"{name}.toml"), offers_next=True)).wants_next:
            break
    return outcome.status


class _Outcome(NamedTuple):
    status: int
    wants_next: bool


def _run(args: argparse.Namespace, source: Path, *, offers_next: bool = False) -> _Outcome:
    if args.screenshot:
        _check_screenshot_path(args.screenshot, source)
    if args.record:
        check_trace_path(args.record, input_file(args))
        if args.screenshot and os.path.realpath(args.screenshot) == os.path.realpath(args.record):
            raise InputError("cannot hold both the screenshot and the recording", Place(str(args.record)))
    trace = _input_trace(args)
    player = scripted_input(args)
    steps = player.length if args.steps is None and isinstance(player, ScriptedPlayer) else args.steps
    # Check for a display first, so that no partial trace is left behind.
    if args.record and (args.screenshot or player is None):
        _require_window("take a screenshot" if args.screenshot else "record your play")
    picture = debugger = None
    wants_next = False
    with ExitStack() as stack:
        writer = None
        if args.record:
            writer = stack.enter_context(TraceWriter(args.record, source, room=chosen_room(args)))
        world, origin = _start(source, args, writer)
        stack.enter_context(profiling(args.profile))
        session = Session(world, player, writer, steps)
        if writer:
            writer.record()
        try:
            window = stack.enter_context(closing(open_window(session)))
        except NoWindow as reason:
            if args.screenshot:
                raise InputError(f"gmlike: cannot take a screenshot: {reason}") from None
            _play_headless(session, reason)
        else:
            # A script is played in order to be edited. A run of a set length must still end by itself.
            reloads = source.suffix.lower() == ".gml" and steps is None
            make_debugger = partial(
                Debugger, session, origin, trace, unattended=args.steps is not None, always_reloads=reloads
            )
            if offers_next:
                window.offer_next_example()
            window.offer_debugger(Bindings(origin.game), make_debugger, is_open=args.debug, starts=reloads)
            picture, debugger, wants_next = _play(window, args.screenshot), window.debugger, window.wants_next
        if writer:
            writer.finish("steps" if session.over else "closed")
    try:
        if picture:
            with writing(args.screenshot), replacing(args.screenshot) as stream:
                stream.write(picture)
    finally:
        if debugger and writer and session.writer is None:
            debugger.write_recording(args.record)
    return _Outcome(1 if debugger and debugger.has_failed else 0, wants_next)


def _input_trace(args: argparse.Namespace) -> Trace | None:
    """The trace that --input names, if it names one in a file."""
    # Unlike `Path.is_file`, this never raises. A path that cannot be read is reported when the player is made.
    if (path := input_file(args)) is None or not os.path.isfile(path):  # noqa: PTH113
        return None
    if not is_trace(text := read_text(path, MAX_TRACE_BYTES)):
        return None
    trace = Trace(text, path)
    args.player = trace.player()
    return trace


def _start(source: Path, args: argparse.Namespace, writer: TraceWriter | None) -> tuple[World, LaunchConfig]:
    read_at = time.time_ns()
    settings = play_settings(vars(args))
    game = loading.read(source, **settings)
    saves: dict[str, bytes | None] = {}

    def prepare(world: World) -> None:
        saves.update(read_saves(world.part(Files)))
        if writer:
            writer.attach(world)
        if args.steps is None and args.input is None:
            dialogs.attach(world)

    with StartUpDialogs() as dialogs:
        world = start_world(game, args, prepare)
    settings["answers"] = world.part(Dialogs).latest
    limits, room = world.watchdog.limits, chosen_room(args)
    return world, LaunchConfig(source, game, room, world.seed, limits, saves, read_at_ns=read_at, **settings)


def _play(window: GameWindow, screenshot: Path | None) -> bytes | None:
    """Play until the window closes, and return the screenshot file's bytes."""
    if screenshot and screenshot.suffix.lower() == ".gif":
        from gmlike.window.gif_writer import GifWriter

        gif = window.gif = GifWriter()
        window.play()
        return gif.content()
    window.play()
    if screenshot is None:
        return None
    window.screenshot().save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _require_window(purpose: str) -> None:
    try:
        open_window(Session(World())).close()
    except NoWindow as reason:
        raise InputError(f"gmlike: cannot {purpose}: {reason}") from None


def _check_screenshot_path(path: Path, source: Path) -> None:
    if path.suffix.lower() not in (".png", ".gif"):
        raise InputError("a screenshot's name must end in .png, or in .gif for an animation", Place(str(path)))
    check_picture_path(path, [source])


def _play_headless(session: Session, reason: NoWindow) -> None:
    world = session.world
    world.console.notice(f"playing without a window: {reason}")
    if session.limit is None:
        session.limit = max(round(SECONDS_WITHOUT_A_WINDOW * world.clock.speed), 1)
    while not session.over:
        session.step()
    ending = "The game ended after" if world.ended else "After"
    to_standard_output(f"{ending} {session.played} step{'s' * (session.played != 1)} in {world.rooms.current.name}:")
    to_standard_output("\n".join(f"  {line}" for line in _instance_positions(world) or ["no instances"]))


def _instance_positions(world: World) -> list[str]:
    instances = world.instances()
    counts = Counter(instance.__asset_name__ for instance in instances)
    listed = [instance for instance in instances if counts[instance.__asset_name__] <= MAX_LISTED]
    lines = [f"{each.__asset_name__} {each.id} at ({to_text(each.x)}, {to_text(each.y)})" for each in listed]
    return lines + [f"{name}: {count} instances" for name, count in counts.items() if count > MAX_LISTED]
