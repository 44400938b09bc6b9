"""A trace's first line."""

from __future__ import annotations

import base64
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import get_args

from gmlike import __version__
from gmlike.engine.host.files import Files, locate
from gmlike.engine.host.limits import MAX_DEPTH, Limits
from gmlike.engine.host.saves import read_saves
from gmlike.engine.world import World
from gmlike.errors import InputError
from gmlike.exact_maths import Maths, current_maths
from gmlike.formats.room_files.games import PROFILE_CODECS
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import MAX_NUMBER, Node
from gmlike.regression.detail import Detail
from gmlike.regression.encoding import Json, encode_number
from gmlike.regression.setups import Setup
from gmlike.regression.watching import EVERY_OBJECT, Watch, names_variables_only, parse_watch

FORMAT_VERSION = 1


def relative(source: Path, folder: Path) -> str:
    """The path of `source` as it is stored in a trace that is in `folder`."""
    try:
        return Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix()
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return source.resolve().as_posix()


def header_of(
    world: World,
    source: str | None,
    watches: Sequence[Watch],
    room: str | None,
    *,
    sampled: Collection[int] | None = None,
    detail: Detail = Detail.FULL,
) -> dict[str, Json]:
    """The header for a World in which nothing has run yet."""
    header: dict[str, Json] = {"gmlike_trace": FORMAT_VERSION, "gmlike_version": __version__, "source": source}
    header |= {"seed": world.seed, **world.profile.settings()}
    if current_maths() == "exact":
        header["maths"] = "exact"
    header["watch"] = [str(watch) for watch in watches] or [EVERY_OBJECT]
    if detail > Detail.BASIC and not names_variables_only(watches):
        header["detail"] = int(detail)
    if sampled is not None:
        header["sampled"] = sorted(set(sampled))
    if room is not None:
        header["room"] = room
    if (limits := world.watchdog.limits) != Limits():
        depth = int(min(limits.depth, MAX_DEPTH))
        header |= {"time_limit": encode_number(min(limits.seconds, MAX_NUMBER)), "depth_limit": depth}
        if limits.megabytes != Limits.megabytes:
            header["memory_limit"] = encode_number(min(limits.megabytes, MAX_NUMBER))
    if saves := read_saves(world.part(Files)):
        header["files"] = {path: _encode_file(content) for path, content in saves.items()}
    return header


def _encode_file(content: bytes | None) -> Json:
    try:
        return None if content is None else content.decode()
    except UnicodeDecodeError as error:
        return {"base64": base64.b64encode(error.object).decode()}


def _decode_file(node: Node) -> bytes | None:
    if not locate(str(node.key)):
        raise node.key_error(f"'{node.key}' is not a path among a game's files")
    try:
        if isinstance(node.value, dict):
            return base64.b64decode(node.table(["base64"]).get("base64").text(), validate=True)
        return None if node.value is None else node.text().encode()
    except ValueError:
        raise node.error("this file's content is damaged") from None


def read_setup(header: Node, folder: Path) -> Setup:
    """How the run began. A setting that the header omits comes from the source, or else is the default."""
    version = header.get("gmlike_trace")
    if version.integer(1) > FORMAT_VERSION:
        raise version.error(
            f"this trace is in format {version.value}, from a newer gmlike; this one reads {FORMAT_VERSION}"
        )
    settings = {name: node for name in PROFILE_CODECS if (node := header.get(name)).given}
    source, room = header.get("source"), header.get("room")
    return Setup(
        source=folder / source.text().replace("\\", "/") if source.given else None,
        profile={name: PROFILE_CODECS[name].read(node, Names()) for name, node in settings.items()},
        room=room.text() if room.given else None,
        seed=header.get("seed", 0).integer(-(2**31), 2**32 - 1),
        limits=_read_limits(header),
        saves={path: _decode_file(node) for path, node in header.get("files", {}).entries().items()},
    )


def _read_limits(header: Node) -> Limits:
    defaults = Limits()
    seconds = header.get("time_limit", defaults.seconds).number(0)
    depth = header.get("depth_limit", defaults.depth).integer(0, 10**6)
    if not header.get("maths").given:
        # The trace is from gmlike 0.1.0, whose time limit was in clock seconds on the recording machine, and which
        # always allowed a depth of 1,000.
        seconds, depth = max(seconds, defaults.seconds), max(depth, 1000)
    return Limits(seconds, depth, header.get("memory_limit", defaults.megabytes).number(0))


def read_maths(header: Node) -> Maths:
    """Which implementation of sines, powers and logarithms the run used."""
    maths: Maths = header.get("maths", "system").choice(get_args(Maths))
    return maths


def read_detail(header: Node) -> Detail:
    """How much was recorded by default."""
    detail = header.get("detail", int(Detail.BASIC))
    if detail.integer(1) > Detail.FULL:
        raise detail.error(f"this trace has detail {detail.value}, from a newer gmlike; this one reads {Detail.FULL}")
    return Detail(detail.integer(1))


def read_sampled(header: Node) -> frozenset[int] | None:
    """The steps at which values were recorded; None for every step."""
    if not (steps := header.get("sampled")).given:
        return None
    return frozenset(node.integer(0) for node in steps.items("a list of step numbers"))


def read_watches(header: Node) -> tuple[Watch, ...] | None:
    """What was watched; None if the header does not say."""
    watches = []
    for node in header.get("watch", []).items():
        text = node.text()
        try:
            watches.append(parse_watch(text))
        except InputError:
            raise node.mismatch("an object and its variables, as in obj_player:x,y") from None
    return tuple(watches) or None
