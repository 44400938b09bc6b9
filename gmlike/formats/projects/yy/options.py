"""The options that change how a game plays: its speed, and which GameMaker it expects."""

from __future__ import annotations

import re

from gmlike.errors import Place
from gmlike.formats.projects.files import ProjectFiles
from gmlike.formats.projects.yy.records import Record, parse
from gmlike.formats.projects.yy.resources import Resources
from gmlike.formats.projects.yy.versions import read_version
from gmlike.formats.text import MAX_BYTES
from gmlike.profile import Profile
from gmlike.rules import release_of

_MAIN = "options/main/options_main.yy"
OVERRIDES = "options/main/inherited/options_main.inherited.yy"
_SPEED = re.compile(r'"option_game_speed"\s*:\s*"?(\d+)')
# The speed of the base project. A 2.0 to 2.2 project stores only the options that differ from it.
_BASE_SPEED = 30


def read_options(resources: Resources) -> tuple[Profile, float]:
    """The project's profile, and its speed in steps per second."""
    files = resources.files
    if resources.by_guid:
        stored = [files.text(file) for path in (OVERRIDES, _MAIN) if (file := files.find(path))]
        if not stored:
            files.notice(Place(files.describe(OVERRIDES)), f"the options are missing, so the speed is {_BASE_SPEED}")
        speed = next((int(found[1][:9]) for text in stored if (found := _SPEED.search(text))), _BASE_SPEED)
        return Profile.of_dialect("2.2", "legacy", "windows"), _check_speed(speed, resources.project)
    if file := files.find(_MAIN):
        options = parse(files.text(file), str(file))
    else:
        files.notice(Place(files.describe(_MAIN)), "the options are missing, so GameMaker's defaults hold")
        options = parse("{}", files.describe(_MAIN))
    version = read_version(resources)

    def old_behaviour(option: str, introduced: str) -> bool:
        # If an options file lacks the key, it predates the option, so the old behaviour applies.
        return options.flag(option, default=bool(options.data) or release_of(version) < release_of(introduced))

    profile = Profile(
        collision="legacy" if old_behaviour("option_collision_compatibility", "2022.1") else "modern",
        target="windows",
        dialect="2.3",
        gamemaker=version,
        copy_on_write=old_behaviour("option_copy_on_write_enabled", "2022.2"),
        legacy_other=old_behaviour("option_legacy_other_behaviour", "2024.11"),
        legacy_numbers=old_behaviour("option_legacy_number_conversion", "2024.11"),
        legacy_json=old_behaviour("option_legacy_json_parsing", "2024.11"),
    )
    return profile, _check_speed(options.number("option_game_speed", default=60), options)


def windows_flag(files: ProjectFiles, name: str) -> bool:
    """Whether one of the options for Windows is on, such as "disable_sandbox"."""
    file = files.find("options/windows/options_windows.yy")
    # Little in that file matters, so damage to it must not stop the game.
    return bool(file and re.search(rf'"option_windows_{name}"\s*:\s*true'.encode(), files.read(file, MAX_BYTES)))


def _check_speed(speed: float, source: Record) -> float:
    if speed <= 0:
        raise source.damaged(f"the game's speed must be above 0, not {speed:g}")
    return float(speed)
