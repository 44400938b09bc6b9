"""The commands that need the user to choose or type something: searching, graphing and changing a value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.loading.expressions import Expression, Expressions
from gmlike.values import Value, describe
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.formatting import exact, value_text
from gmlike.window.debugger.history import GRAPH_STEPS
from gmlike.window.debugger.prompt import Prompt
from gmlike.window.debugger.search import (
    MAX_NEW_SECONDS,
    ConditionTest,
    ContactTest,
    Found,
    Search,
    SolidTest,
    Sought,
    Test,
)
from gmlike.window.debugger.variables import Variable

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?", re.ASCII)


class Commands:
    """Holds what is sought, and the prompt if one is open."""

    def __init__(self, debugger: Debugger) -> None:
        self.sought = Sought.CONTACT
        self.condition = ""
        self.prompt: Prompt | None = None
        # What the last search found.
        self.found: Found | None = None
        self._debugger = debugger
        self._expressions: Expressions | None = None
        # The step at which the running search began, and the last whose input was known then.
        self._search_start: tuple[int, int] | None = None

    def compile(self, text: str) -> Expression:
        """Compile a GML expression for the game as it is now loaded. Raises GameError."""
        world = self._debugger.session.world
        if self._expressions is None or self._expressions.program is not world.program:
            self._expressions = Expressions(world)
        return self._expressions.compile(text)

    def _ask(self, prompt: Prompt) -> None:
        if not self._debugger.paused:
            self._debugger.toggle_pause()
        self.prompt = prompt

    def submit(self) -> None:
        """Act on the prompt's text. It stays open if that is refused."""
        if self.prompt and self.prompt.submit():
            self.prompt = None

    def choose(self, sought: Sought) -> None:
        """Choose what to search for. A condition must be typed first."""
        if sought is Sought.CONDITION:
            self._ask(Prompt("Find when this GML becomes true for A", self.condition, self._set_condition))
        else:
            self.sought = sought

    def _set_condition(self, text: str) -> None:
        self.compile(text)
        self.sought, self.condition = Sought.CONDITION, text
        self._debugger.notify(f"Search back or on for: {text}")

    def find(self, *, forward: bool) -> None:
        """Run to the nearest step in which what is sought begins, and pause. If there is none, stay here."""
        test: Test = ContactTest() if self.sought is Sought.CONTACT else SolidTest()
        if self.sought is Sought.CONDITION:
            test = ConditionTest(self.condition, partial(self._evaluate_condition, {}))
        self._debugger.start_job(self._search(test, forward=forward), self._abandon_search)

    def _search(self, test: Test, *, forward: bool) -> Iterator[str]:
        debugger, session, timeline = self._debugger, self._debugger.session, self._debugger.timeline
        while debugger.goal is not None or timeline.is_stale:
            debugger.goal = session.played if debugger.goal is None else debugger.goal
            debugger.seek()
            if debugger.failure:
                return
            yield "Searching"
        start, known = session.played, session.input_log.length
        last = debugger.script_end or 0
        last = last if last > start else max(known, start) + round(MAX_NEW_SECONDS * session.world.clock.speed)
        # The search is about the A that is shown, even where another would be the likeliest player.
        debugger.selection.choose(debugger.selection.first(session.world, timeline.log))
        search, self._search_start = Search(timeline, test, debugger.selection, debugger.play_step), (start, known)
        try:
            self.found = yield from search.forward(last) if forward else search.backward()
        except Exception as error:  # Restarting runs the Python files again, and they may have changed.
            debugger.fail_to_restart(error)
        else:
            # If the World is stale, a step has failed, and is shown with its error.
            if self.found and not timeline.is_stale:
                debugger.notify(f"Step {self.found.step}: {self.found.description}.")
                debugger.go_to_logged(self.found.step)
            elif not timeline.is_stale:
                extent = f"up to step {session.played}" if forward else "before this step"
                already = f" Already in this one, {search.at_start}." if search.at_start else ""
                debugger.notify(f"No {test.wanted} {extent}.{already}")
                self._abandon_search()
        self._search_start = None

    def _abandon_search(self) -> None:
        if self._search_start:
            (step, known), self._search_start = self._search_start, None
            self._debugger.timeline.discard_after(known)
            self._debugger.go_to_logged(step)

    def _evaluate_condition(self, compiled: dict[World, Expression], world: World, a: Instance | None) -> Value:
        # A search may restart the game, which compiles it anew.
        if world not in compiled:
            compiled[world] = self.compile(self.condition)
        return compiled[world](world, a)

    def graph(self, variable: Variable | None) -> None:
        """Choose the variable to graph. While paused, replay the last steps to fill the graph in."""
        debugger, history, now = self._debugger, self._debugger.timeline.history, self._debugger.session.played
        history.graph(variable)
        history.sample(now, debugger.session.world)
        # No further back than the first keyframe, since that would mean playing the whole game again.
        first = min(debugger.timeline.keyframes.by_step, default=now)
        if variable and debugger.can_edit and not debugger.failure and first < now:
            debugger.start_job(self._replay(max(now - GRAPH_STEPS, first), now))
            # A step key that is pressed meanwhile counts from here.
            debugger.goal = now

    def _replay(self, first: int, last: int) -> Iterator[str]:
        """Play every one of these steps again, where a seek would skip to the last keyframe."""
        debugger, session = self._debugger, self._debugger.session
        debugger.timeline.restore_before(first + 1)
        debugger.timeline.history.sample(session.played, session.world)
        while session.played < last and debugger.play_step(session.played + 1 == last):
            yield f"Replaying: step {session.played} of {last}"

    def change(self, variable: Variable) -> None:
        """Ask for a variable's new value."""
        if variable.is_read_only:
            self._debugger.notify(f"{variable} is read-only.")
            return
        value = variable.read(self._debugger.session.world)
        text = exact(value) if isinstance(value, float) else value_text(value) if isinstance(value, int) else ""
        if isinstance(value, str) and value.isprintable() and not re.search(r'["\\]', value):
            text = f'"{value}"'
        self._ask(Prompt(f"Set {variable} to", text, partial(self._set, variable)))

    def _set(self, variable: Variable, text: str) -> None:
        debugger, world = self._debugger, self._debugger.session.world
        # A plain number need not wait for the game's GML to be analysed.
        value = float(text) if _NUMBER.fullmatch(text) else self.compile(text)(world, variable.instance(world))
        if not isinstance(value, (bool, str)):
            if not isinstance(value, (int, float)):
                raise GameError(f"only a number, true, false or a string can be set here, not {describe(value)}")
            value = float(value)
        debugger.edit(variable.change_to(world, value))
