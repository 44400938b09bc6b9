"""Dialogs. An answer comes from the run's input, or else from the person at the window, and then joins the input."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from gmlike.errors import FatalError
from gmlike.values import describe

if TYPE_CHECKING:
    from gmlike.engine.world import World

# Yes or no, a text, or None for Cancel.
Answer = bool | str | None


class Dialog(NamedTuple):
    """A message to read, a question for yes or no, or a prompt for a text."""

    kind: Literal["message", "question", "prompt"]
    text: str
    # What a prompt's box starts with.
    default: str = ""


class NobodyThere(Exception):
    """`Console.ask` found that it cannot show a dialog after all."""


class Dialogs:
    """The answers of one step. Get it with `world.part(Dialogs)`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._step = 0
        self._answers: tuple[Answer, ...] = ()
        self._used = 0
        world.hooks.after_step.append(self._note_unused)

    def _note_unused(self) -> None:
        if self._used < len(self._answers) and self._step <= self._world.clock.step:
            self._world.console.notice(f"the input has answers for step {self._step} that no dialog asked for")

    def supply(self, answers: tuple[Answer, ...], step: int) -> None:
        """Set the answers for a step that has yet to be played, in the order of its dialogs."""
        self._step, self._answers, self._used = step, answers, 0

    @property
    def latest(self) -> tuple[Answer, ...]:
        """The answers of the latest step."""
        return self._answers if self._step == self._world.clock.step else ()

    def show(self, text: str) -> None:
        """Show a message, if someone is at the window."""
        self._ask_person(Dialog("message", text))

    def _ask_person(self, dialog: Dialog) -> tuple[Answer, ...]:
        """The one answer, or none if nobody is there."""
        console = self._world.console
        try:
            return (console.ask(dialog),) if console.ask else ()
        except NobodyThere:
            console.ask = None
            return ()

    def ask(self, dialog: Dialog, name: str) -> Answer:
        """The answer to a dialog of the built-in `name`. If nobody answers, it is as if Enter had been pressed."""
        console, is_question = self._world.console, dialog.kind == "question"
        if self._step != self._world.clock.step:
            self.supply((), self._world.clock.step)
        if self._used == len(self._answers):
            self._answers += self._ask_person(dialog)
        if self._used == len(self._answers):
            console.stand_in(name, f"Nobody answers it, so it gives {'yes' if is_question else 'its default'}.")
            return True if is_question else dialog.default
        answer = self._answers[self._used]
        self._used += 1
        if not isinstance(answer, bool if is_question else str | None):
            wanted = "true or false" if is_question else "a string or null"
            raise FatalError(f"the input answers {name} with {describe(answer)}, but it needs {wanted}")
        return answer
