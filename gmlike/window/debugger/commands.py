"""The commands that need the user to choose or type something: searching, and changing a value."""

from __future__ import annotations

import math
import re
from functools import partial

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.loading.expressions import Expression
from gmlike.values import Value, describe
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.formatting import exact, value_text
from gmlike.window.debugger.prompt import Prompt
from gmlike.window.debugger.search import ConditionTest, ContactTest, SolidTest, Sought, Test
from gmlike.window.debugger.variables import Variable

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?", re.ASCII)


class Commands:
    """Holds what is sought, and the prompt if one is open."""

    def __init__(self, debugger: Debugger) -> None:
        self.sought = Sought.CONTACT
        self.condition = ""
        self.prompt: Prompt | None = None
        self._debugger = debugger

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
        self._debugger.compile(text)
        self.sought, self.condition = Sought.CONDITION, text
        self._debugger.notify(f"Search back or on for: {text}")

    def find(self, *, forward: bool) -> None:
        """Search for what is chosen."""
        test: Test = ContactTest() if self.sought is Sought.CONTACT else SolidTest()
        if self.sought is Sought.CONDITION:
            test = ConditionTest(self.condition, partial(self._evaluate_condition, {}))
        self._debugger.find(test, forward=forward)

    def _evaluate_condition(self, compiled: dict[World, Expression], world: World, a: Instance | None) -> Value:
        # A search may restart the game, which compiles it anew.
        if world not in compiled:
            compiled[world] = self._debugger.compile(self.condition)
        return compiled[world](world, a)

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
        value = float(text) if _NUMBER.fullmatch(text) else debugger.compile(text)(world, variable.instance(world))
        if not isinstance(value, (bool, str)):
            if not (isinstance(value, (int, float)) and math.isfinite(value)):
                raise GameError(f"only a finite number, true, false or a string can be set here, not {describe(value)}")
            value = float(value)
        debugger.edit(variable.change_to(world, value))
