"""Finds the line of the game's code that led to a call in the engine."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import is_not
from types import CodeType, FrameType

from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.host.error_reports import is_game_code, locate
from gmlike.errors import Place


class CallSites:
    """Looks no further out than `outermost`, since the debugger's own caller is not the game."""

    def __init__(self) -> None:
        self.outermost: FrameType | None = None
        # By the code's id, since code objects compare by content and are slow to hash. The value keeps it alive.
        self._places: dict[tuple[int, int], tuple[Place | None, CodeType]] = {}

    def frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """A frame and its callers."""
        return takewhile(partial(is_not, self.outermost), frames_from(frame))

    def game_frame(self, frame: FrameType) -> FrameType | None:
        """The innermost frame of the game's own code."""
        return next(filter(is_game_code, self.frames(frame)), None)

    def place(self, frame: FrameType) -> Place | None:
        """Where a frame of the game's code is now."""
        if (key := (id(frame.f_code), frame.f_lasti)) not in self._places:
            found = locate(frame, frame.f_lasti, frame.f_lineno)
            self._places[key] = found[1] if found else None, frame.f_code
        return self._places[key][0]
