"""Random programs print the same ported as unported. They lean on what inference lets a port write plainly."""

import random

import pytest

from gmlike import loading
from gmlike.assets import Code
from gmlike.formats.room_files.writing import write_game
from gmlike.porting.code import port_game
from gmlike.profile import Profile

WHOLE = ["0", "1", "2", "3", "-1", "7", "true", "false", "Mood.calm", "Mood.cross", "TILE", "HALF", "SUM"]
FRACTIONS = ["0.5", "0.3", "1.000001", "2.999999", "-0.000001"]
DECLARATIONS = "#macro TILE 4\n#macro HALF (TILE / 2)\n#macro SUM 1 + TILE\nenum Mood { calm, cross }\n"


class Program:
    """One function and the variables that only it uses, so that each has kinds of its own."""

    def __init__(self, generator, number):
        self.pick, self.chance = generator.choice, generator.random
        self.name = f"program_{number}"
        self.variables = [f"a{number}", f"b{number}", f"global.c{number}", f"s{number}.d{number}", "m", "n"]
        self.array = f"list{number}"
        self.fractions = self.pick([0, 0, 0.03, 0.3])

    def value(self, depth, counters=()):
        if depth == 0 or self.chance() < 0.25:
            if self.chance() < self.fractions:
                return self.pick(FRACTIONS)
            return self.pick(self.pick([WHOLE, self.variables, counters or WHOLE]))
        a, b, c = (self.value(depth - 1, counters) for _ in range(3))
        return self.pick([
            f"({a} {self.pick(['+', '-', '<', '<=', '>', '>=', '==', '!=', '&&', '||', '^^', '&', '|'])} {b})",
            f"({a} {self.pick(['+', '-', '==', '<'])} {b})",
            f"(clamp({a}, -9, 9) * {self.pick(WHOLE)})",
            f"({a} {self.pick(['mod', 'div'])} {self.pick(['2', 'TILE', '-3'])})",
            f"{self.pick(['floor', 'sign', 'abs', 'round', '!', '-', f'{self.name}_twice'])}({a})",
            f"({a} ? {b} : {c})",
            f"{self.pick(['min', 'max', 'choose'])}({a}, {b})",
            f"{self.pick(self.variables)}{self.pick(['++', '--'])}",
            f"{self.array}[{self.pick(['0', 'Mood.cross', f'({a} > {b})'])}]",
        ])  # fmt: skip

    def statement(self, depth, counters=()):
        value, target = self.value(2, counters), self.pick(self.variables)
        simple = [
            f"{target} {self.pick(['=', '=', '+=', '-='])} {value};",
            f"{self.array}[{self.pick('012')}] {self.pick(['=', '+='])} {value};",
            f"show({value}, {self.value(1, counters)});",
            *([f"if ({value}) {self.pick(['break', 'continue'])};"] if counters else []),
        ]
        if depth == 0:
            return self.pick(simple)
        counter = f"i{depth}"
        body, other = self.block(depth - 1, counters), self.block(depth - 1, counters)
        turn = self.block(depth - 1, (*counters, counter))
        limit = self.pick(["3", "TILE", f"clamp({target}, 0, 4)", f"array_length({self.array})"])
        return self.pick([
            *simple,
            f"if ({value}) {body}",
            f"if ({value}) {body} else {other}",
            f"for (var {counter} = 0; {counter} {self.pick(['<', '<='])} {limit}; {counter}++) {turn}",
            f"for (var {counter} = {limit}; {counter} {self.pick(['>', '>='])} 0; {counter} -= 2) {turn}",
            f"repeat ({limit}) {body}",
            f"switch ({value}) {{ case 1: {body} {self.pick(['break;', ''])} default: {other} break; case 3: }}",
        ])  # fmt: skip

    def block(self, depth, counters=()):
        return "{\n" + "\n".join(self.statement(depth, counters) for _ in range(self.pick([1, 2, 3]))) + "\n}"

    def source(self):
        a, b, c, d, *_ = self.variables
        struct, field = d.split(".")
        return f"""
            function {self.name}_twice(k) {{ return k + k; }}
            function {self.name}(m) {{
                var n = 1; {a} = 0; {b} = 2; {c} = true; {struct} = {{ {field}: 3 }}; {self.array} = [1, 2, 3];
                {self.block(2)} {self.block(2)}
                show({", ".join(self.variables)}, {self.array});
            }}
            {self.name}({self.pick(WHOLE)});
        """


def printed(game):
    lines = []
    world = loading.start(game, prepare=lambda world: setattr(world.console, "on_probe", lines.append))
    assert not world.console.notices
    return [[list(map(float, value)) if isinstance(value, list) else float(value) for value in line] for line in lines]


def check(seed, target, folder, count=20):
    generator = random.Random(seed)
    source = "#macro show probe\n" + DECLARATIONS + "".join(Program(generator, n).source() for n in range(count))
    game = loading.script_game([Code(source, "main.gml")], Profile(target=target))
    code = port_game(game)
    write_game(code.game, folder, code.files)
    expected = printed(game)
    assert len(expected) >= count
    assert printed(loading.read(folder)) == expected


@pytest.mark.parametrize(("seed", "target"), [(1, "html5"), (2, "windows")])
def test_random_programs(seed, target, tmp_path):
    check(seed, target, tmp_path)
