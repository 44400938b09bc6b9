"""Playing a game and its port side by side."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from gmlike.assets import Game
from gmlike.engine.host.error_reports import explain
from gmlike.engine.world import World
from gmlike.errors import EndlessError
from gmlike.profile import play_settings
from gmlike.regression.comparison import Comparison
from gmlike.regression.covering.coverage import Coverage
from gmlike.regression.covering.report import coverage_lines
from gmlike.regression.detail import Detail
from gmlike.regression.input_files import read_input
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.random_play import RandomPlayer
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.replay import Replay
from gmlike.regression.reports import counted, describe_error, report
from gmlike.regression.setups import Setup

LABELS = ("in the original", "in the port")
_READS_ERROR_PLACE = re.compile(r"\bcatch\s*\(\s*(\w+)\s*\).*?\b\1\s*\.\s*(line|script|stacktrace)\b", re.DOTALL)


@dataclass(frozen=True)
class Trial:
    """One run to compare. With no `player`, the input is random."""

    title: str
    setup: Setup
    steps: int
    player: ScriptedPlayer | None = None

    def setup_of(self, game: Game) -> Setup:
        """How a version of the game begins this run."""
        return replace(self.setup, profile=play_settings(self.setup.profile)).with_game(game)


def trial_of(path: Path, setup: Setup, steps: int) -> Trial:
    """The run that a trace or an input file scripts. A trace says how it begins and how long it is."""
    player = read_input(path)
    return Trial(str(path), player.setup_or(setup), steps if player.length is None else player.length, player)


@dataclass(frozen=True)
class Outcome:
    """How a trial went."""

    trial: Trial
    agrees: bool
    # How many steps were completed and compared.
    steps: int
    text: str

    def __str__(self) -> str:
        return f"{self.trial.title}: {self.text}"


class _RecordingRandomPlayer(RandomPlayer):
    """Random input depends on the game's code and state, so record the original's input for the port to replay."""

    def __init__(self, seed: int, script: dict[int, Controls]) -> None:
        super().__init__(seed)
        self._script = script

    def choose(self, world: World) -> Controls:
        controls = self._script[self.step] = super().choose(world)
        return controls


def _lines(replay: Replay) -> Iterator[Line]:
    """Like `Replay.lines`, with errors in GML's words."""
    attached: list[Recorder] = []

    def attach(world: World) -> None:
        attached.append(Recorder(world, (), replay.setup.room, detail=replay.detail))

    worlds = replay.worlds(attach)
    while True:
        try:
            world = next(worlds, None)
        except Exception as error:
            if not attached:
                raise
            # Translate Python's exceptions to GML errors, so that the same error has the same text in both versions.
            replay.error = explain(error, is_ported=True)
            yield attached[0].failed_line(replay.error)
            return
        if world is None:
            return
        line = (recorder := attached[0]).line()
        yield line | {"end": recorder.ending("steps")} if world.ended or line["step"] == replay.steps else line


def compare(original: Game, port: Game, trial: Trial) -> Outcome:
    """Play both versions of a game through a trial, up to the first step at which they differ."""
    script: dict[int, Controls] = {}
    player = trial.player or ScriptedPlayer(script)
    first = Replay(trial.setup_of(original), lambda: replace(player), trial.steps, detail=Detail.EXACT)
    if trial.player is None:
        first.new_player = lambda: _RecordingRandomPlayer(trial.setup.seed, script)
    second = Replay(trial.setup_of(port), lambda: replace(player), trial.steps, detail=Detail.EXACT)
    # Nothing stops an endless loop in Python, so the port does not play a step in which the original froze.
    expected = (line for line in _lines(first) if not isinstance(first.error, EndlessError))
    comparison = Comparison(expected, _lines(second))
    step = comparison.step
    if comparison.differences:
        return Outcome(trial, False, step, report(comparison, LABELS, second) + _note_on_caught_errors(original))
    if first.error is None:
        ending = ", to the game's end" if step < trial.steps else ""
        return Outcome(trial, True, step, f"the same over {counted(step, 'step')}{ending}")
    failure = "".join(f"\n  {line}" for line in describe_error(first.error).split("\n"))
    if isinstance(first.error, EndlessError):
        text = f"the same until the original freezes at step {step + 1}, which the port was not made to play"
        return Outcome(trial, True, max(step, 0), text + failure)
    return Outcome(trial, True, max(step - 1, 0), f"the same until both fail alike at step {step}{failure}")


def _note_on_caught_errors(original: Game) -> str:
    """A possible cause of a difference, which no port can avoid. Empty if the game does not have it."""
    for code in original.gml():
        if read := _READS_ERROR_PLACE.search(code.text):
            return f"\n  note: {code.place(read.start(2))} reads a caught error's {read[2]}, which differs in a port"
    return ""


def summary(outcomes: Sequence[Outcome], coverage: Coverage) -> str:
    """What agreement in all these trials shows, and what it does not. `coverage` is that of the port's traces."""
    steps, lines = counted(sum(outcome.steps for outcome in outcomes), "step"), coverage.lines
    share, *others = coverage_lines(coverage)
    text = [f"No difference in {steps} compared, over {counted(len(outcomes), 'run')}. Original {share}."]
    text += (f"  {line}" for line in others)
    begun_in = {outcome.trial.setup.room for outcome in outcomes if outcome.steps}
    if rooms := [room for room in coverage.rooms_never_reached if room not in begun_in]:
        text.append(f"These rooms were not compared: {', '.join(rooms)}")
    if lines.run < lines.total:
        text.append("These lines of the original are unverified, since no trace runs them:")
    for file, stretches in groupby(coverage.never_run(), lambda stretch: stretch.file):
        text.append(f"  {file}: {', '.join(stretch.span for stretch in stretches)}")
    return "\n".join(text)
