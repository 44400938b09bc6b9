"""The script items."""

from gmlike.runtime import (
    as_value,
    begin_constructor,
    call_parent,
    constructor,
    is_first_call,
    statics_of,
    template,
    unbound,
)


@constructor
def Item(self, _strength) -> None:
    statics = statics_of(self, Item)
    begin_constructor(self, Item)
    if is_first_call(statics):
        statics.made = 0
        statics.use = unbound(self, use)
    statics.made += 1
    self.serial = statics.made
    self.strength = _strength


def use(self, _hp=None, *_):
    return _hp + self.strength


@constructor
def Elixir(self, _strength) -> None:
    statics = statics_of(self, Elixir)
    call_parent(self, Elixir, as_value(self, Item), _strength * 2)
    begin_constructor(self, Elixir)
    if is_first_call(statics):
        statics.describe = unbound(self, describe)


def describe(self, *_):
    return template(self.world, "elixir ", self.serial, " of ", self.strength)


def next_ticket(self):
    statics = statics_of(self, next_ticket)
    if is_first_call(statics):
        statics.ticket = 100
    after = statics.ticket + 1
    statics.ticket = after
    return after


def worth_of_other(self):
    other = self.world.other
    return other.worth - self.world.globals.toll
