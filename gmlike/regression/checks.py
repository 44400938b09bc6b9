"""Getting stored traces ready to be verified or updated. `gmlike verify` and the pytest plugin share this."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from gmlike.errors import InputError
from gmlike.profile import play_settings
from gmlike.regression.maintenance.families import Families
from gmlike.regression.maintenance.ignoring import Ignored, Ignorer
from gmlike.regression.maintenance.rename_hints import probable_renames
from gmlike.regression.maintenance.renaming import Renamer
from gmlike.regression.older_traces import replaying_silently, verify_with_either_maths
from gmlike.regression.reader import Trace
from gmlike.regression.replay import Replay
from gmlike.regression.setups import Loader, Setup
from gmlike.regression.verdicts import Verdict, replay_of


@dataclass
class Check:
    """A trace, which has its new names already, and the run to compare it with."""

    trace: Trace
    replay: Replay
    ignored: Ignored
    # The `--rename` options that changed the trace.
    renames: list[str]

    @cached_property
    def compared(self) -> tuple[Trace, Replay]:
        """The trace and the replay, without what is ignored."""
        return self.ignored.without(self.trace, self.replay)

    def verdict(self, tolerance: float = 0) -> Verdict:
        """Play the game, and compare it with the trace."""
        trace, replay = self.compared
        try:
            verdict = verify_with_either_maths(trace, replay, tolerance=tolerance)
        except InputError as error:
            if self.ignored and error.message.startswith("nothing was compared"):
                raise InputError(f"nothing was compared: --ignore {self.ignored} leaves no value") from None
            raise
        with replaying_silently(verdict.maths):
            renames = probable_renames(trace, replay, verdict.comparison)
        if renames:
            options = " ".join(f"--rename {rename}" for rename in renames)
            verdict.notes.append(f"if only names have changed, try gmlike verify with {options}")
        verdict.notes += self.notes()
        return verdict

    def notes(self) -> list[str]:
        """What was renamed and ignored."""
        notes = [f"renamed: {', '.join(self.renames)}"] if self.renames else []
        return notes + ([f"ignored, so not compared: {self.ignored}"] if self.ignored else [])


class Checker:
    """Makes a Check of each trace. They share a Loader, so each game is read and compiled once."""

    def __init__(self, renames: Sequence[str] = (), ignores: Sequence[str] = ()) -> None:
        self._renamer, self._ignorer = Renamer(renames), Ignorer(ignores)
        self._loader = Loader()
        self._families: dict[Path | None, Families] = {}

    def prepare(
        self, trace: Trace, against: Path | None = None, adjust: Callable[[Setup], Setup] = lambda setup: setup
    ) -> Check:
        """A check in the game that the trace names, or `against` another. `adjust` overrides the recorded settings."""
        if trace.last_step < 0:
            trace.require_end()
        # Another game keeps its own language settings, such as its dialect.
        profile = play_settings(trace.setup.profile) if against else trace.setup.profile
        setup = replace(trace.setup, source=against or _recorded_source(trace), profile=profile, loader=self._loader)
        families = self._families.setdefault(setup.source, Families(adjust(setup)))
        trace, renames = self._renamer.apply(trace, families)
        ignored = self._ignorer.apply(trace, families)
        replay = replay_of(trace, adjust(replace(setup, room=trace.setup.room)))
        replay.watches = ignored.watches(replay.watches)
        return Check(trace, replay, ignored, renames)

    def require_all_used(self) -> None:
        """Raise InputError if a renaming or an ignored name matched nothing in any trace."""
        self._renamer.require_all_used()
        self._ignorer.require_all_used()


def _recorded_source(trace: Trace) -> Path:
    node, advice = trace.header.get("source"), "Name the game with --against SOURCE"
    if trace.setup.source is None:
        raise node.error(f"the trace has no source. {advice}")
    # In a trace that was written to standard output, the source is relative to the working folder.
    for source in (trace.setup.source, Path(node.value)):
        if source.exists():
            normalised = Path(os.path.normpath(source))
            return normalised if normalised.resolve() == source.resolve() else source
    raise node.error(f"the trace's source has moved: there is no {os.path.normpath(trace.setup.source)}. {advice}")
