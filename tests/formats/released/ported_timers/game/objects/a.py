"""The object a."""

from gmlike import Instance
from gmlike.builtins import (
    call_later,
    time_source_create,
    time_source_game,
    time_source_units_frames,
)
from gmlike.runtime import method_of


def anon(self, *_) -> None:
    pass


def anon_2(self, *_) -> None:
    pass


class A(Instance, name="a"):
    def on_create(self) -> None:
        t = time_source_create(
            self.world,
            time_source_game,
            2,
            time_source_units_frames,
            method_of(self, anon),
        )
        if t >= 0:
            self.x = 1
        if t != -1:
            self.y = 1
        c = call_later(self.world, 2, time_source_units_frames, method_of(self, anon_2))
        if c > t:
            self.x += 2
        if c > 0:
            self.y += 2
