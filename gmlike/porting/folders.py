"""Porting a whole game to a folder."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gmlike.assets import Game, PythonName
from gmlike.engine.host.limits import Limits
from gmlike.errors import InputError, Problem, did_you_mean
from gmlike.formats import read_game, source_root
from gmlike.formats.room_files.writing import write_game
from gmlike.formats.room_files.writing.folder import Folder
from gmlike.formats.room_files.writing.python_files import top_module
from gmlike.loading.building import analyse_game
from gmlike.porting.baselines import TRACES_FOLDER, write_baselines
from gmlike.porting.code import port_game
from gmlike.porting.code.printing import RUFF_FILE, ruff_settings
from gmlike.porting.destinations import check_destination
from gmlike.porting.earlier_ports import probably_ported
from gmlike.porting.launchers import MAIN_FILE, SPEC_FILE, main_text, spec_text
from gmlike.porting.leftovers import leftovers, stops_start
from gmlike.porting.manifests import MANIFEST, read_manifest, write_manifest
from gmlike.porting.readmes import README_FILE, readme_text
from gmlike.porting.staging import BACKUP_PREFIX, WORK_PREFIX, staged
from gmlike.regression.covering.covering import Options, Result, cover
from gmlike.regression.covering.jobs import Recording
from gmlike.regression.headers import relative
from gmlike.regression.random_play import mentioned_keys
from gmlike.regression.setups import Setup
from gmlike.writing import writing

# Without a file of its own, ruff would judge the port by the settings of whatever folder it is run from.
_RUFF_SETTINGS = {RUFF_FILE: ruff_settings(excluded=[f"{BACKUP_PREFIX}*", f"{WORK_PREFIX}*"])}


@dataclass(frozen=True)
class Port:
    """What was written."""

    python_files: list[Path]
    # By path within the folder.
    traces: Mapping[str, Recording]
    # None if the original cannot start.
    search: Result | None
    problems: Sequence[Problem]
    # The folders that hold the existing files which the port displaced.
    backups: Sequence[Path] = ()


def write_port(
    game: Game,
    source: Path,
    folder: Path,
    *,
    only: Sequence[str] = (),
    plain: bool = False,
    force: bool = False,
    seed: int = 0,
    limits: Limits | None = None,
    needed: Iterable[Path] = (),
    options: Options | None = None,
) -> Port:
    """Port the game that was read from `source`. A failure changes nothing. `needed` files are never replaced."""
    names = [asset.name for asset in game.objects]
    for name in only:
        if name not in names:
            raise InputError(f"--only: the game has no object '{name}'.{did_you_mean(name, names)}")
    check_destination(folder, source, [*game.files(), *needed], force=force)
    ported = port_game(game, only=only, plain=plain)
    problems = tuple(_with_relative_path(source_root(source), problem) for problem in ported.game.problems)
    # Only errors are repeated at every start. The README has the notices, except those about GML files, now gone.
    errors = tuple(replace(problem, deferred=True) for problem in problems if problem.severity == "error")
    notices = [each for each in problems if each.severity == "notice" and not each.place.file.endswith(".gml")]
    # The version is written even if it is the default, so that the port plays the same when a newer one is known.
    profile = replace(game.profile, gamemaker=game.profile.version)
    written = replace(ported.game, profile=profile, problems=errors, random_keys=mentioned_keys(game))
    in_code = [_with_relative_path(source_root(source), problem) for problem in ported.problems]
    left = leftovers(problems, in_code, (each.declaration for each in ported.unported))
    can_start = not ported.unported and not any(map(stops_start, game.problems))
    with writing(folder):
        stale = probably_ported(folder.resolve()) if read_manifest(folder / MANIFEST) is None else ()
    with staged(folder, stale) as stage:
        draft = stage.draft
        write_game(written, draft, _RUFF_SETTINGS | _reserved_package(game) | left | ported.files)
        _add_launchers(game, draft)
        # A folder that does not load is a failed port.
        analyse_game(read_game(draft)).program()
        setup = Setup(source, game.profile.settings(), seed=seed, limits=limits or Limits()).with_game(game)
        search = cover(setup, relative(source, folder / TRACES_FOLDER), options or Options()) if can_start else None
        traces = write_baselines(search.recordings if search else (), Folder(draft))
        Folder(draft).add(README_FILE, readme_text(game, notices, has_traces=bool(traces)).encode())
        for cache in list(draft.rglob("__pycache__")):
            shutil.rmtree(cache)
        write_manifest(draft / MANIFEST, draft)
    files = [folder / path for path in ported.files if path.endswith(".py")]
    return Port(files, traces, search, tuple(dict.fromkeys([*game.problems, *ported.problems])), stage.backups)


def _reserved_package(game: Game) -> dict[str, str]:
    """Keeps the name `game` from a module of the original's. A package of that name, as in a port, may have it."""
    tops = (top_module(code.file.resolve()) for code in game.code() if isinstance(code, PythonName))
    has_package = any(name == "game" and (root / name / "__init__.py").is_file() for root, name in tops)
    return {} if has_package else {"game/__init__.py": ""}


def _add_launchers(game: Game, draft: Path) -> None:
    """Add what `python -m game` and the README need, unless the translation or the original's package has it."""
    files = {MAIN_FILE: main_text(game), SPEC_FILE: spec_text(game), "game/objects/__init__.py": ""}
    for path, text in files.items():
        if not (draft / path).exists():
            Folder(draft).add(path, text.encode())


def _with_relative_path(root: Path, problem: Problem) -> Problem:
    """The problem with its file relative to the original's folder, so that the port is the same on any machine."""
    file, base = Path(os.path.normpath(Path(problem.place.file).absolute())), root.absolute()
    for start in (Path(os.path.normpath(base)), base.resolve()):
        if file.is_relative_to(start):
            name = file.name if file == start else file.relative_to(start).as_posix()
            return replace(problem, place=replace(problem.place, file=name))
    return problem
