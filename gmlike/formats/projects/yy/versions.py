"""Which GameMaker saved a project of 2.3 or later."""

from __future__ import annotations

import json
import re

from gmlike.formats.projects.yy.resources import Resources
from gmlike.rules import NEWEST_VERSION, release_of

_FIRST_VERSION = "2.3"
# The betas of 2.3.0 to 2.3.7 were all numbered 23.1.1, and only their build numbers tell them apart.
_FIRST_BETAS = "23.1.1"
# Up to 2.3.7 a release is named by three numbers, and since then by two.
_RELEASE_NAME = re.compile(r"(2\.\d+\.\d+|\d+\.\d+)(\.\d+)*", re.ASCII)
# By the project file's "resourceVersion", the last release that is known to have written it.
_LAST_WRITERS = {"1.3": "2.3.0", "1.4": "2.3.7", "1.5": "2022.6", "1.6": "2022.11", "1.7": "2023.11"}


def read_version(resources: Resources) -> str:
    """The version that the project file states. If it states none, a notice says which one its format suggests."""
    project = resources.project
    metadata = project.data.get("MetaData")
    stated = metadata.get("IDEVersion") if isinstance(metadata, dict) else None
    if isinstance(stated, str) and (version := _release_name(stated.strip())):
        return version
    oldest_format = "RoomOrder" in project and "RoomOrderNodes" not in project
    version = _LAST_WRITERS.get(str(project.data.get("resourceVersion")), "2.3.0" if oldest_format else NEWEST_VERSION)
    cause = "is missing" if stated is None else f"{json.dumps(stated)[:40]} is not a version of 2.3 or later"
    advice = f"so the game plays as in GameMaker {version}, going by the file's format. --gamemaker chooses another"
    resources.files.notice(project.place, f"the IDEVersion {cause}, {advice}")
    return version


def _release_name(stated: str) -> str | None:
    if f"{stated}.".startswith(f"{_FIRST_BETAS}."):
        return _FIRST_VERSION
    if (found := _RELEASE_NAME.fullmatch(stated)) is None:
        return None
    try:
        return found[1] if release_of(found[1]) >= release_of(_FIRST_VERSION) else None
    except ValueError:
        return None
