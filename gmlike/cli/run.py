"""Play a game in a window. Esc quits.

example: gmlike run rooms/push_out.toml --steps 60 --screenshot room.png
"""

from __future__ import annotations

import argparse
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import gmlike
from gmlike.cli.playing import add_play_options, chosen_room, open_world, scripted_input
from gmlike.engine.world import World
from gmlike.errors import InputError, Place
from gmlike.regression.players import ScriptedPlayer
from gmlike.regression.writer import TraceWriter
from gmlike.values import to_text
from gmlike.window import NoWindow, Session, open_window

if TYPE_CHECKING:
    from PIL.Image import Image

SECONDS_WITHOUT_A_WINDOW = 3
# An object with more instances than this is counted, not listed.
MOST_LISTED = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, nargs="?", help="a room file, game folder or project (default: a demo)")
    add("--screenshot", metavar="PNG", type=Path, help="save a picture of the window as it closes")
    add("--record", metavar="TRACE", type=Path, help="write a trace of the run, with the keys and the mouse")
    add_play_options(parser)


def demo_room() -> Path:
    """The demo: beside the package in a checkout, and inside it once installed from a wheel."""
    package = Path(gmlike.__file__).resolve().parent
    in_checkout = package.parent / "rooms" / "demo.toml"
    if in_checkout.is_file() and (package.parent / "pyproject.toml").is_file():
        return in_checkout
    return package / "rooms" / "demo.toml"


def run(args: argparse.Namespace) -> int:
    """Play the game."""
    source = args.source or demo_room()
    if args.screenshot:
        _check_screenshot_path(args.screenshot)
    player = scripted_input(args)
    steps = player.length if args.steps is None and isinstance(player, ScriptedPlayer) else args.steps
    # Found out first, so that no half-made trace is left behind.
    if args.record and (args.screenshot or player is None):
        _require_window("take a screenshot" if args.screenshot else "record your play")
    screenshot = None
    with ExitStack() as stack:
        writer = None
        if args.record:
            writer = stack.enter_context(TraceWriter(args.record, source, room=chosen_room(args)))
        session = Session(open_world(source, args, writer.attach if writer else None), player, writer, steps)
        if writer:
            writer.record()
        try:
            window = stack.enter_context(closing(open_window(session)))
        except NoWindow as reason:
            if args.screenshot:
                raise InputError(f"gmlike: cannot take a screenshot: {reason}") from None
            _play_unseen(session, reason)
        else:
            window.play()
            screenshot = window.screenshot() if args.screenshot else None
        if writer:
            writer.finish("steps" if session.over else "closed")
    if screenshot:
        _save_screenshot(screenshot, args.screenshot)
    return 0


def _require_window(purpose: str) -> None:
    try:
        open_window(Session(World())).close()
    except NoWindow as reason:
        raise InputError(f"gmlike: cannot {purpose}: {reason}") from None


def _check_screenshot_path(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise InputError("a screenshot's name must end in .png", Place(str(path)))
    if path.is_dir():
        raise InputError("is a folder; name the file to write the screenshot to", Place(str(path)))


def _save_screenshot(image: Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, "PNG")
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", Place(str(path))) from None


def _play_unseen(session: Session, reason: NoWindow) -> None:
    world = session.world
    world.console.notice(f"playing without a window: {reason}")
    if session.limit is None:
        session.limit = max(round(SECONDS_WITHOUT_A_WINDOW * world.clock.speed), 1)
    while not session.over:
        session.step()
    ending = "The game ended after" if world.ended else "After"
    print(f"{ending} {session.played} step{'s' * (session.played != 1)} in {world.rooms.current.name}:")
    print("\n".join(f"  {line}" for line in _whereabouts(world) or ["no instances"]))


def _whereabouts(world: World) -> list[str]:
    instances = world.instances()
    counts = Counter(instance.__asset_name__ for instance in instances)
    listed = [instance for instance in instances if counts[instance.__asset_name__] <= MOST_LISTED]
    lines = [f"{each.__asset_name__} {each.id} at ({to_text(each.x)}, {to_text(each.y)})" for each in listed]
    return lines + [f"{name}: {count} instances" for name, count in counts.items() if count > MOST_LISTED]
