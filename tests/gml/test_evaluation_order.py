"""Random arithmetic with effects, against a plain evaluator that takes no short cuts."""

import operator
import random

import pytest

from tests.support import run_gml

VARIABLES = ("a", "b", "global.g", "member", "list[0]", "s.k")
OPERATORS = {
    "+": operator.add, "-": operator.sub, "<": operator.lt, "==": operator.eq, ">=": operator.ge,
    "^^": lambda left, right: (left > 0) != (right > 0),
}  # fmt: skip
# Each function in GML, and the variable that it adds 1 to before it gives `first * 2 - second`.
FUNCTIONS = {"plain": None, "bumps_global": "global.g", "bumps_member": "member", "s.bumps": "s.k"}
OPENING = """
function plain(first, second) { return first * 2 - second; }
function bumps_global(first, second) { global.g++; return first * 2 - second; }
function bumps_member(first, second) { member += 1; return first * 2 - second; }
"""
RESET = """
var a = 1, b = 2, list = [5], s = {k: 6, bumps: function(first, second) { k++; return first * 2 - second; }};
global.g = 3; member = 4;
"""


class Arithmetic:
    """Each method gives a piece of GML and a function that evaluates it."""

    def __init__(self, chance, right_to_left):
        self.chance, self.right_to_left = chance, right_to_left
        self.state = dict(zip(VARIABLES, range(1, 7), strict=True))

    def bump(self, name, amount):
        self.state[name] += amount
        return self.state[name]

    def leaf(self):
        name = self.chance.choice(VARIABLES)
        return self.chance.choice([
            ("2", lambda: 2),
            (name, lambda: self.state[name]),
            (name, lambda: self.state[name]),
            (f"({name}++)", lambda: self.bump(name, 1) - 1),
            (f"(--{name})", lambda: self.bump(name, -1)),
        ])  # fmt: skip

    def both(self, first, second):
        return (second(), first())[::-1] if self.right_to_left else (first(), second())

    def call(self, name, first, second):
        one, two = self.both(first, second)
        if FUNCTIONS[name]:
            self.bump(FUNCTIONS[name], 1)
        return one * 2 - two

    def expression(self, depth):
        if depth == 0 or self.chance.random() < 0.2:
            return self.leaf()
        (p, left), (q, right), (r, third) = (self.expression(depth - 1) for _ in range(3))
        sign, name = self.chance.choice(list(OPERATORS)), self.chance.choice(list(FUNCTIONS))
        binary = (f"({p} {sign} {q})", lambda: OPERATORS[sign](left(), right()))
        call = (f"{name}({p}, {q})", lambda: self.call(name, left, right))
        return self.chance.choice([
            binary, binary, binary, call, call,
            (f"max({p}, {q})", lambda: max(self.both(left, right))),
            (f"({p} && {q})", lambda: left() > 0 and right() > 0),
            (f"({p} || {q})", lambda: left() > 0 or right() > 0),
            (f"({p} ? {q} : {r})", lambda: right() if left() > 0 else third()),
            (f"({p} ?? {q})", left),
            (f"(undefined ?? {p})", left),
        ])  # fmt: skip

    def assignment(self):
        """An assignment that has been carried out on the state."""
        name, (text, evaluate) = self.chance.choice(VARIABLES), self.expression(3)
        is_compound = self.chance.random() < 0.5
        self.state[name] = (self.state[name] if is_compound else 0) + evaluate()
        return f"{name} {'+=' if is_compound else '='} {text};"


def wrong_answers(target, seed, count):
    chance = random.Random(seed)
    cases = [Arithmetic(chance, target == "windows") for _ in range(count)]
    statements = [case.assignment() for case in cases]
    report = f"show_debug_message([{', '.join(VARIABLES)}]);"
    source = "\n".join(f"(function() {{ {RESET} {statement} {report} }})();" for statement in statements)
    printed = run_gml(OPENING + ";" + source, target=target)
    wanted = [f"[ {','.join(str(int(value)) for value in case.state.values())} ]" for case in cases]
    return [answer for answer in zip(statements, printed, wanted, strict=True) if answer[1] != answer[2]]


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_effects_happen_in_the_targets_order(target):
    assert wrong_answers(target, 0, 300) == []
