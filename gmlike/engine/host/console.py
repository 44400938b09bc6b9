"""A game's text output."""

from __future__ import annotations

from collections.abc import Callable

from gmlike.engine.host.dialogs import Answer, Dialog
from gmlike.engine.host.object_graph import not_game_state
from gmlike.terminal import to_standard_error
from gmlike.values import Value


@not_game_state
class Console:
    """Debug messages, notices about what is skipped, and probes."""

    def __init__(self, output: Callable[[str], None] = to_standard_error) -> None:
        # Takes each line of `show_debug_message`.
        self.output = output
        # Takes the arguments of each `probe(...)`, at once, since an array may change later in the step.
        self.on_probe: Callable[[tuple[Value, ...]], None] | None = None
        # Takes the name and arguments of each call of a built-in that draws or plays something.
        self.on_call: Callable[[str, tuple[Value, ...]], object] | None = None
        # Shows a dialog to a person and returns the answer. It is set only while that person plays a step.
        self.ask: Callable[[Dialog], Answer] | None = None
        self.notices: list[str] = []
        # The names of the stand-ins that the game has used, in the order of their first use.
        self.stand_ins: list[str] = []

    def notice(self, text: str) -> None:
        """Print a notice on standard error, unless the same one has been printed already."""
        if text not in self.notices:
            self.notices.append(text)
            to_standard_error(f"gmlike: {text}")

    def stand_in(self, name: str, behaviour: str) -> None:
        """Note that the game was given an answer that is not GameMaker's own. `behaviour` is a sentence."""
        if name not in self.stand_ins:
            self.stand_ins.append(name)
            self.notice(stand_in_message(name, behaviour))


def stand_in_message(name: str, behaviour: str) -> str:
    """What `check` and a running game say about a stand-in."""
    return f"{name} is a stand-in. {behaviour}"
