"""Which GameMaker to behave like, in one frozen record."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from gmlike.rules import NEWEST_VERSION, Order, Platform, Rules, release_of

__all__ = ["PLAY_SETTINGS", "Collision", "Dialect", "Order", "Platform", "Profile", "overrides", "play_settings"]

Collision = Literal["modern", "legacy"]
# Studio 1.x; Studio 2.0 to 2.2; 2.3 and everything since.
Dialect = Literal["1.x", "2.2", "2.3"]

# The settings that a run may choose. The others belong to the game's code.
PLAY_SETTINGS = ("collision", "target", "gamemaker", "order")
_LAST_VERSIONS = {"1.x": "1.4", "2.2": "2.2", "2.3": NEWEST_VERSION}


def play_settings(source: Mapping[str, Any]) -> dict[str, Any]:
    """The entries that choose one of `PLAY_SETTINGS`, such as those of a trace's header."""
    return {name: value for name in PLAY_SETTINGS if (value := source.get(name)) is not None}


def overrides(choices: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a profile that a user's options or keywords replace. A chosen version applies in full."""
    chosen = play_settings(choices)
    return chosen | {"truncate_repeat": False} if "gamemaker" in chosen else chosen


@dataclass(frozen=True)
class Profile:
    """Which GameMaker version, runner and options to behave like."""

    collision: Collision = "modern"
    target: Platform = "html5"
    dialect: Dialect = "2.3"
    copy_on_write: bool = False
    short_circuit: bool = True
    # `other` changes only in `with` and `new`, not when a bound method is called.
    legacy_other: bool = False
    # A string that merely starts with a number converts to that number.
    legacy_numbers: bool = False
    # `json_parse` ignores whatever follows the JSON value.
    legacy_json: bool = False
    # `repeat` drops a fraction in every version, as in the reference cases. For room files that name no version.
    truncate_repeat: bool = False
    # These two are None unless chosen, so that they follow the other settings. Read `version` and `event_order`.
    gamemaker: str | None = None
    order: Order | None = None
    # Not a setting: rules by name that replace the version's own, to find which of them changes a run.
    rule_changes: tuple[tuple[str, Any], ...] = ()

    def __post_init__(self) -> None:
        for setting, kind in (("collision", Collision), ("target", Platform), ("dialect", Dialect), ("order", Order)):
            if (value := getattr(self, setting)) not in get_args(kind) and (setting, value) != ("order", None):
                raise ValueError(f"{setting} must be one of {', '.join(map(repr, get_args(kind)))}, not {value!r}")
        try:
            release_of(self.version)
        except ValueError as error:
            raise ValueError(f"gamemaker {error}") from None

    @classmethod
    def of_dialect(cls, dialect: Dialect, collision: Collision = "modern", target: Platform = "html5") -> Profile:
        """A profile with the default language options of that GameMaker version."""
        old = dialect != "2.3"
        return cls(collision, target, dialect, copy_on_write=old, legacy_other=old, legacy_numbers=old, legacy_json=old)

    def settings(self) -> dict[str, Any]:
        """Every setting by name, with the version and the order that are in effect."""
        settings = asdict(self) | {"gamemaker": self.version, "order": self.event_order}
        del settings["rule_changes"]
        return settings

    @property
    def version(self) -> str:
        """The GameMaker version: the chosen one, or else the last of the dialect."""
        return _LAST_VERSIONS[self.dialect] if self.gamemaker is None else self.gamemaker

    @property
    def runtime_version(self) -> str:
        """The version in four numbers, as GML's `GM_runtime_version` gives it."""
        return ".".join([*self.version.split("."), "0", "0", "0"][:4])

    @cached_property
    def rules(self) -> Rules:
        """What this version does on this target."""
        rules = Rules(self.version, self.target)
        if self.truncate_repeat:
            vars(rules)["repeat_rounds_up"] = False
        vars(rules).update(self.rule_changes)
        return rules

    @property
    def event_order(self) -> Order:
        """The order of instances within an event: the chosen one, or else the version's own."""
        return self.order or self.rules.order

    @property
    def legacy(self) -> bool:
        """Whether boxes are whole pixels, as before GameMaker 2022.1."""
        return self.collision == "legacy"

    @cached_property
    def windows(self) -> bool:
        """Whether to follow the Windows runner where it differs from the HTML5 one."""
        return self.target == "windows"
