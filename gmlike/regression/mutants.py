"""Mutation testing: planting small mistakes in a game's GML, to find those that its traces do not notice."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from gmlike.assets import Code, Game, Placement, Room
from gmlike.errors import EndlessError, Place
from gmlike.gml.compiler import compile_settings
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import Lexed, Token, lex
from gmlike.gml.syntax.macros import Macros
from gmlike.gml.syntax.parser import parse
from gmlike.loading.building import analyse_game
from gmlike.profile import Dialect
from gmlike.regression.older_traces import replaying_silently
from gmlike.regression.random_play import Dice
from gmlike.regression.reader import Trace
from gmlike.regression.replay import Replay
from gmlike.regression.setups import Loader, Setup
from gmlike.regression.verdicts import compare, replay_of
from gmlike.values import Int64
from gmlike.values.arithmetic import EXACT_LIMIT

Kind = Literal["flipped sign", "changed constant", "dropped negation", "swapped sprite"]
Item = TypeVar("Item")

_PAIRS = (("+", "-"), ("+=", "-="), ("++", "--"), ("<", ">"), ("<=", ">="))
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_NUMBER = re.compile(r"[$#]?[\w.]+(?:[+-][0-9]+)?")
_DEFINE = re.compile(r"^#define\b.*", re.MULTILINE)
_MAX_QUOTED = 60
# A mutant's step may at first do this many seconds of work, so that an endless loop ends soon.
_FIRST_TIME_LIMIT = 0.5
# A mutant counts as endless only if it does this many times the work of the original's longest step.
_SLOWDOWN = 5


@dataclass(frozen=True)
class Mutant:
    """One small mistake. It holds no part of the game, so it can be sent to another process."""

    place: Place
    kind: Kind
    before: str
    # Empty if the operator is dropped.
    after: str
    # The position of its Code in `game.gml()`, and its offset in that text.
    index: int
    offset: int
    in_event: bool

    def __str__(self) -> str:
        change = f"'{self.before}' to '{self.after}'" if self.after else f"'{self.before}' removed"
        line = self.place.excerpt
        start = max((self.place.caret or 0) - _MAX_QUOTED // 2, 0) if len(line.strip()) > _MAX_QUOTED else 0
        return f"{self.place}: {self.kind}, {change}, in: {' '.join(line[start:].split())[:_MAX_QUOTED]}"

    def apply(self, game: Game) -> Game:
        """A copy of the game with this mistake. Every asset keeps its index."""
        codes = list(game.gml())
        if self.index >= len(codes) or not codes[self.index].text.startswith(self.before, self.offset):
            raise ValueError(f"{self.place}: this mutant was chosen for another game")
        code = codes[self.index]
        # The spaces keep tokens apart, as in `a+-b` and `return-1`.
        after = f" {self.after} "
        text = code.text[: self.offset] + after + code.text[self.offset + len(self.before) :]
        growth = len(after) - len(self.before)
        anchors = tuple((at + growth if at > self.offset else at, line, column) for at, line, column in code.anchors)
        return _with_code(game, code, replace(code, text=text, anchors=anchors))


def _with_code(game: Game, old: Code, new: Code) -> Game:
    """A game with every use of some code replaced, since two objects may share one file."""

    def swap(code: Item) -> Item | Code:
        return new if code == old else code

    def in_placement(placed: Placement) -> Placement:
        if old not in (placed.overrides, placed.creation_code):
            return placed
        return replace(placed, overrides=swap(placed.overrides), creation_code=swap(placed.creation_code))

    def in_room(room: Room) -> Room:
        return replace(room, creation_code=swap(room.creation_code), instances=tuple(map(in_placement, room.instances)))

    return replace(
        game,
        scripts=tuple(replace(script, code=swap(script.code)) for script in game.scripts),
        objects=tuple(
            replace(asset, events={event: tuple(map(swap, blocks)) for event, blocks in asset.events.items()})
            for asset in game.objects
        ),
        rooms=tuple(map(in_room, game.rooms)),
        timelines=tuple(
            replace(timeline, moments={moment: swap(code) for moment, code in timeline.moments.items()})
            for timeline in game.timelines
        ),
    )


class _Site(NamedTuple):
    """A token that can be changed, and each text that could replace it."""

    offset: int
    kind: Kind
    before: str
    choices: tuple[str, ...]
    # Whether an enum's value may depend on it. That is worked out by the compiler, which may then refuse it.
    may_not_compile: bool


def choose_mutants(game: Game, count: int, seed: int, *, events_only: bool = False) -> list[Mutant]:
    """Up to `count` mutants at different sites, all equally likely. A larger count only adds to the list."""
    codes, dialect = list(game.gml()), game.profile.dialect
    events = {code for asset in game.objects for blocks in asset.events.values() for code in blocks}
    first_uses = {code: index for index, code in reversed([*enumerate(codes)])}
    lexed = {code: lex(_without_defines(code), dialect) for code in first_uses}
    macros = Macros(lexed.items())
    sprites = [sprite.name for sprite in game.sprites if sprite.name.isidentifier() and sprite.name not in macros.names]
    with compile_settings():
        sites = [
            (index, site)
            for index, code in enumerate(codes)
            if first_uses[code] == index and (code in events or not events_only)
            for site in _sites(code, lexed[code], macros, dialect, sprites)
            if not _is_scaffolding(code, site)
        ]
    dice = Dice(seed)
    mutants: list[Mutant] = []
    while sites and len(mutants) < count:
        index, site = sites.pop(dice.below(len(sites)))
        code, after = codes[index], dice.choice(site.choices)
        mutant = Mutant(code.place(site.offset), site.kind, site.before, after, index, site.offset, code in events)
        if not site.may_not_compile or not analyse_game(mutant.apply(game)).symbols.errors:
            mutants.append(mutant)
    return mutants


def _without_defines(code: Code) -> Code:
    """Blank the `#define` lines between an old file's scripts, which are not GML."""
    return replace(code, text=_DEFINE.sub(lambda line: " " * len(line[0]), code.text))


def _sites(code: Code, lexed: Lexed, macros: Macros, dialect: Dialect, sprites: list[str]) -> Iterator[_Site]:
    """The sites in one text. A macro is changed where it is defined, not where it is used."""
    end = lexed.tokens[-1]
    bodies = [macro.tokens for macro in lexed.macros if macro.configuration in (None, "Default")]
    # After `return`, a macro's body parses whether it is an expression or a statement.
    programs = [macros.expand(code, lexed), *([Token("return", "return", end.at), *body, end] for body in bodies)]
    nodes = [node for tokens in programs for top in parse(code, tokens, Lexed(), dialect) for node in top.walk()]
    unary = {node.at for node in nodes if isinstance(node, tree.Unary)}
    names = {node.at for node in nodes if isinstance(node, tree.Name)}
    enums = [node for node in nodes if isinstance(node, tree.Enum)]
    in_macros = [token for body in bodies for token in body]
    folded = {node.at for enum in enums for node in enum.walk()} | {token.at for token in in_macros}
    # A local or a parameter hides a sprite of the same name.
    declared = {node.name for node in nodes if isinstance(node, tree.Declarator)}
    visible = [name for name in sprites if name not in declared]
    tokens = sorted([*lexed.tokens[:-1], *in_macros], key=lambda token: token.at)
    for token, following in zip(tokens, [*(token.at for token in tokens[1:]), len(code.text)], strict=False):
        kind: Kind
        before, choices = token.value, list[str]()
        if token.kind in _OPPOSITES:
            kind, choices = "flipped sign", ["" if token.at in unary else _OPPOSITES[token.kind]]
        elif token.kind == "!=" or (token.kind == "!" and token.at in unary):
            kind, choices = "dropped negation", ["" if token.kind == "!" else "=="]
        elif token.kind == "number" and (written := _NUMBER.match(code.text, token.at, following)):
            kind, before, choices = "changed constant", written[0], _changed_number(token.value, written[0])
        elif token.kind != "name" or token.at not in names:
            continue
        elif before in ("true", "false"):
            kind, choices = "changed constant", ["true" if before == "false" else "false"]
        elif before in visible:
            kind, choices = "swapped sprite", [name for name in visible if name != before]
        if choices:
            yield _Site(token.at, kind, before, tuple(choices), token.at in folded)


def _changed_number(number: float, written: str) -> list[str]:
    """The next number, or twice a fraction. There is none if the number is too large for 1 to change it."""
    if not 0 <= number < (2**63 - 1 if isinstance(number, Int64) else EXACT_LIMIT):
        return []
    if number != int(number):
        changed = number * 2 if number < 1 else number + 1
        return [f"{changed:.15g}"]
    # A large hexadecimal number is an int64, and must stay one.
    is_decimal = not written.lower().startswith(("$", "#", "0x", "0b"))
    return [str(int(number) + 1) if is_decimal else hex(int(number) + 1)]


def _is_scaffolding(code: Code, site: _Site) -> bool:
    """Whether a site is in the GML generated for drag-and-drop actions, and is nothing that the user chose."""
    position = bisect.bisect_right(code.anchors, site.offset, key=lambda anchor: anchor[0]) - 1
    start, _, column = code.anchors[position]
    # In XML the user's text follows a tag, so only generated text is anchored at column 1.
    if column > 1 or not code.file.lower().endswith(".gmx") or code.text.startswith("#macro", start):
        return False
    # An action's sprite, and its Not and Relative boxes, are each generated as a piece of their own.
    end = code.anchors[position + 1][0] if position + 1 < len(code.anchors) else len(code.text)
    return code.text[start:end].strip() not in ("!", "+=") and site.kind != "swapped sprite"


def is_caught(mutant: Mutant, traces: Iterable[Trace], setup: Setup) -> bool:
    """Whether the mutant makes any trace differ. `setup` gives the original game, and each trace its own settings."""
    mutated = setup.with_game(mutant.apply(setup.game)).loader
    for trace in traces:
        own = replace(trace.setup, source=setup.source, profile={**setup.profile, **trace.setup.profile})
        with replaying_silently(trace.maths):
            if _catches(trace, replace(own, loader=setup.loader), mutated):
                return True
    return False


def _catches(trace: Trace, original: Setup, mutated: Loader) -> bool:
    """Whether the mutant differs from a trace at a step up to which the original still agrees with it."""
    seconds = _FIRST_TIME_LIMIT
    while True:
        replay = _limited_replay(trace, replace(original, loader=mutated), seconds)
        comparison = compare(trace, replay)
        if not comparison.differences:
            return False
        may_be_slow = isinstance(replay.error, EndlessError) and seconds < original.limits.seconds
        control = _limited_replay(trace, original, seconds / _SLOWDOWN if may_be_slow else original.limits.seconds)
        if not compare(trace, replace(control, steps=comparison.step)).differences:
            return True
        if not may_be_slow:
            return False
        seconds *= _SLOWDOWN


def _limited_replay(trace: Trace, setup: Setup, seconds: float) -> Replay:
    limits = replace(setup.limits, seconds=min(seconds, setup.limits.seconds))
    return replay_of(trace, replace(setup, limits=limits))
