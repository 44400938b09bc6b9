"""Inlined code gives what the plain helpers give: the same value of the same class, or the same report."""

import ast
import copy
import itertools
import json
import math
import random
from unittest import mock

import pytest

from gmlike import GameError, load
from gmlike.gml.passes.fast_paths import BY_BOUNDS, FAST_PATHS, GLOBALS, equal_range
from gmlike.gml.passes.inlining import Inliner
from gmlike.loading import Build, read
from gmlike.loading.building import analyse_game
from gmlike.values import EPSILON, Handle, Int64, Pointer, Struct
from gmlike.values.arrays import OwnedArray

FLOATS = [0.0, -0.0, 0.5, 1.0, -1.0, 2.5, -2.5, 3.0, -2.0, -4.0, 2.0**53, 1e308, -1e308, 5e-324]
FLOATS += [math.inf, -math.inf, math.nan, math.nextafter(0.5, 1), 1 + EPSILON, 1 - EPSILON, 1 + EPSILON / 2]
FLOATS += [side * math.nextafter(EPSILON, toward) for side in (1, -1) for toward in (0, EPSILON, 1)]
OTHERS = [
    True,
    False,
    0,
    3,
    -4,
    Int64(3),
    Int64(1),
    Int64(-1),
    Int64(2**63 - 1),
    Int64(-(2**63)),
    "",
    "3",
    "true",
    "word",
    None,
]
OTHERS += [Pointer(0), Handle("ds_list", 1), [], [1.0, "two", [3.0]], OwnedArray([4.0, 5.0])]

OPERATORS = ["<", "<=", ">", ">=", "==", "!=", "/", "mod", "+", "-", "*", "&&", "||"]
FORMS = [f"{{}} {operator} {{}}" for operator in OPERATORS]
FORMS += [f"{name}({{}})" for name in ("abs", "sign", "floor", "ceil", "sqr", "round", "frac", "sqrt", "!", "-")]
FORMS += ["array_length({})", "is_undefined({})", "make_colour_rgb({}, {}, {})", "array_create(min({}, 2), {})"]
FORMS += [
    "min({}, {})",
    "max({}, {})",
    "clamp({}, {}, {})",
    "lerp({}, {}, {})",
    "{} ? {} : {}",
    "a[{}]",
    "noted(a)[{}]",
]
FORMS += ["a.bbox_left + a.bbox_right - {}", "place_meeting({}, {}, c)", "string_repeat({}, min({}, 2))"]
# What is not known, what is known to be a float, constants, and what shows the order of evaluation.
OPERANDS = [
    "{}",
    "{}",
    "({} * 1)",
    "sure",
    "noted({})",
    "0",
    "1",
    "(-2.5)",
    "infinity",
    "true",
    '"3"',
    "Kind.one",
    "noone",
    "camera_get_view_x(view_camera[0])",
]

STATEMENTS = [
    "x += 3;", "image_xscale += 1;", "friend.x += 5;", "friend.image_yscale *= -2;", "obj_thing.y += 1;",
    "friend = first;", "friend = last;", "friend = id;", "friend = box;", "friend = obj_thing;", "friend = -2;",
    "it = friend;", "it = first;", "it = box;", "it = last.id;", "shove(it);", "swap();", "instance_destroy(first);",
    "n = 2;", 'n = "4";', "n = int64(7);", "n += 0.5;", "n = n > 1;", "n = it.x;", "n = abs(n);", "m = n;", "n = -m;",
]  # fmt: skip
READS = [
    "friend.x", "friend.bbox_left", "friend.bbox_bottom", "it.bbox_right", "it.bbox_top", "bbox_left", "bbox_right",
    "obj_thing.bbox_top", "other.bbox_left", "n", "abs(n)", "n / m", "min(n, m)", "shove(it)", "swap()", "(n < m)",
]  # fmt: skip
SCRIPTS = """
enum Kind { none, one }
function noted(value) { array_push(global.notes, value); return value; }
function shove(whom) { whom.x += 7; return 1; }
function swap() { friend = friend == first ? last : first; return 0; }
"""
CREATE = """
first = instance_find(obj_thing, 0); last = instance_find(obj_thing, 2); friend = last;
box = {x: 1, bbox_left: "2", bbox_right: 3, bbox_top: int64(4), bbox_bottom: 5, image_yscale: 1};
"""


def both_worlds(folder, scripts, events, target="html5", /, **keys):
    """One game compiled twice: as usual, and with nothing inlined."""
    room = {
        "room": {"width": 640, "height": 480},
        "sprites": {"spr_box": {"width": 16, "height": 8}},
        "objects": {"obj_thing": {"sprite": "spr_box", "events": events}},
        "instances": [{"object": "obj_thing", "x": 40 * place, "y": place} for place in range(3)],
        "scripts": "global.notes = [];" + SCRIPTS + scripts,
    } | keys
    (path := folder / "room.json").write_text(json.dumps(room))
    with mock.patch.object(Inliner, "block"):
        # With `load`, the functions would be compiled later, when they are called.
        game = read(path, target=target)
        plain = Build(game, analyse_game(game).program(), ()).start()
    return load(path, target=target), plain


def shown(value):
    if isinstance(value, list):
        return [shown(item) for item in value]
    return type(value).__name__, "struct" if isinstance(value, Struct) else repr(value)


def outcome(world, action, *arguments):
    world.globals.notes = []
    try:
        with world.playing:
            result = shown(action(*arguments))
    except GameError as error:
        result = str(error)
    return result, shown(world.globals.notes)


def references(world):
    live, other, gone = world.instances()[0], world.instances()[1], world.create("obj_thing", 0, 0)
    gone.instance_destroy()
    world.step()
    return [live, other, gone, type(live), float(other.id), live.sprite_index, Struct(world)]


def expression(chance, form, depth):
    operands = [chance.choice(OPERANDS).format(name) for name in "abc"]
    if depth:
        operands[chance.randrange(2)] = f"({expression(chance, chance.choice(FORMS), depth - 1)})"
    return form.format(*operands)


def test_each_shortcut_is_its_function_for_all_floats():
    for (function, count), shortcut in FAST_PATHS.items():
        holes = {name: ast.Name(name, ast.Load()) for name in ("a", "b", "c", "slow", *GLOBALS)}
        source = ast.unparse(shortcut.pattern.fill(holes)).replace("slow", f"function({', '.join('abc'[:count])})")
        inlined = eval(f"lambda {', '.join('abc'[:count])}: {source}", {"function": function, **GLOBALS})
        for operands in itertools.product(FLOATS, repeat=count):
            # A third operand of a comparison is the tolerance.
            if function not in BY_BOUNDS or count == 2 or 0 <= operands[2] < 1:
                assert answer(inlined, operands) == answer(function, operands), (source, operands)


@pytest.mark.parametrize("epsilon", [EPSILON, 0.0])
def test_a_comparison_by_bounds_is_exact_at_their_edges(epsilon):
    chance = random.Random(0)
    constants = [number for number in FLOATS if abs(number) < 2**53] + [2.0**53 - 1, 2.0**36, 0.1]
    constants += [chance.uniform(-1, 1) * 10.0 ** chance.randint(-8, 12) for _ in range(50)]
    first = {"first": ast.Name("a", ast.Load())}
    for function, pattern in BY_BOUNDS.items():
        source = ast.unparse(pattern.fill({name: ast.Name(name, ast.Load()) for name in ("a", "low", "high")} | first))
        inlined = eval(f"lambda a, low, high: {source}")
        for constant in constants:
            bounds = equal_range(constant, epsilon)
            edges = [math.nextafter(bound, toward) for bound in bounds for toward in (-math.inf, bound, math.inf)]
            for value in [*edges, *FLOATS, True, 3, Int64(int(constant)), Int64(2**63 - 1)]:
                assert inlined(value, *bounds) == function(value, constant, epsilon), (source, value, constant)


def answer(function, operands):
    try:
        return repr(function(*operands))
    except GameError as error:
        return str(error)


@pytest.mark.parametrize(("seed", "target"), [(1, "html5"), (2, "windows"), (3, "windows")])
def test_expressions_over_every_kind_of_value(seed, target, tmp_path):
    chance = random.Random(seed)
    sources = [form.format(*"abc") for form in FORMS]
    sources += [expression(chance, form, depth) for form in FORMS for depth in (0, 0, 0, 1)]
    scripts = "".join(
        f"function f{number}(a, b, c, d) {{ "
        f"var sure = d * 1, left = camera_get_view_x(view_camera[0]); return {source}; }}\n"
        for number, source in enumerate(sources)
    )
    worlds = both_worlds(tmp_path, scripts + "math_set_epsilon(0.5);" * (seed == 3), {}, target)
    pools = [FLOATS + OTHERS + references(world) for world in worlds]
    for number, source in enumerate(sources):
        for _ in range(40):
            picks = [chance.randrange(len(chance.choice([FLOATS, pools[0], pools[0]]))) for _ in "abc"]
            picks.append(chance.randrange(len(FLOATS)))
            fast, plain = (
                outcome(world, world.program.functions[f"f{number}"], pool[-7], *[pool[pick] for pick in picks])
                for world, pool in zip(worlds, pools, strict=True)
            )
            assert fast == plain, (source, [pools[0][pick] for pick in picks])


@pytest.mark.parametrize(
    "source",
    [
        "a[b]",
        "a[Kind.one]",
        "a == Kind.one",
        "a + b",
        "a - (b < 1)",
        "view_get_visible(a)",
        "camera_get_view_x(a)",
        "a >= true",
        "abs(a / b)",
        "abs(a mod b)",
        "abs(a * b)",
        "a - b",
        '[a == "3", noted(a) != "word", b == spr_box]',
        "b - a * b",
        "a - (is_real(b) ? 1 : noted(b))",
        "a - (is_numeric(b) ? noted(b) : 1)",
        "a + (a + b)",
        "clamp(noted(a), noted(b), noted(2))",
    ],
)
def test_every_pair_of_values(source, tmp_path):
    worlds = both_worlds(tmp_path, f"function f(a, b) {{ return {source}; }}", {})
    for pair in itertools.product([-1.0, 0.0, 1.5, math.nan, *OTHERS], repeat=2):
        fast, plain = (outcome(world, world.program.functions["f"], world.globals, *pair) for world in worlds)
        assert fast == plain, pair


def test_a_dot_is_read_afresh_after_each_change(tmp_path):
    reads = "[friend.x, friend.bbox_left, it.bbox_right, it.bbox_bottom, bbox_right, obj_thing.bbox_top, abs(n)]"
    turns = "".join(f"var before = {reads}; {change} var after = {reads}; noted(after);\n" for change in STATEMENTS)
    worlds = both_worlds(tmp_path, "", {"create": CREATE, "user_0": f"var it = last, n = 1, m = 2;\n{turns}"})
    fast, plain = (outcome(world, world.instances()[1].event_user, 0) for world in worlds)
    assert fast == plain
    assert len(fast[1]) == len(STATEMENTS)


def statements(chance, depth):
    def read():
        return chance.choice(READS)

    def inner():
        return f"{{\n{statements(chance, depth - 1)}}}"

    def one():
        match chance.randrange(13 if depth else 8):
            case 0 | 1 | 2:
                return chance.choice(STATEMENTS)
            case 3 | 4 | 5:
                return f"global.notes[array_length(global.notes)] = [{read()}, {read()}, {read()}];"
            case 6:
                return f"seen = [{read()} > 20 && {read()} > 3, {read()}]; noted(seen);"
            case 7:
                return f"seen = [{read()} > 20 ? {read()} : {read()}, {read()}]; noted(seen);"
            case 8 | 9:
                return f"if ({read()} > 20) {inner()} else {inner()}"
            case 10:
                return f"repeat (2) {inner()}"
            case 11:
                return f"with (last) {inner()}"
        return f"try {{ {inner()} throw 1; }} catch (e) {inner()}"

    return "".join(f"{one()}\n" for _ in range(chance.randint(2, 4) + 2 * depth))


@pytest.mark.parametrize("seed", range(2))
def test_what_is_remembered_is_forgotten_in_time(seed, tmp_path):
    chance = random.Random(seed)
    events = {f"user_{number}": f"var it = last, n = 1, m = 2;\n{statements(chance, 2)}" for number in range(12)}
    worlds = both_worlds(tmp_path, "", {"create": CREATE, **events})
    for number in range(12):
        fast, plain = (outcome(world, world.instances()[-2].event_user, number) for world in worlds)
        assert fast == plain, events[f"user_{number}"]


@pytest.mark.parametrize("copy_on_write", [False, True])
@pytest.mark.parametrize("write", ["a[b] = 7", "a[1] += b", "a[@ b] = noted(1)", "a[Kind.one][b] = 7", "a[3] = b"])
def test_a_write_to_every_pair_of_values(write, copy_on_write, tmp_path):
    script = f"function f(a, b) {{ var before = a; {write}; return [a, before]; }}"
    worlds = both_worlds(tmp_path, script, {}, "windows", copy_on_write=copy_on_write)
    for pair in itertools.product([-1.0, 0.0, 1.5, 3.0, math.nan, *OTHERS], repeat=2):
        fast, plain = (outcome(it, it.program.functions["f"], it.globals, *map(copy.deepcopy, pair)) for it in worlds)
        assert fast == plain, pair


@pytest.mark.parametrize("dialect", ["2.2", "2.3"])
def test_a_cached_array_is_always_the_present_one(dialect, tmp_path):
    chance, names = random.Random(dialect), ["one", "one", "two", "other.one", "global.one"]

    def entry():
        return f"{chance.choice(names)}[{chance.choice(['0', '1', 'n'])}]"

    forms = [
        lambda: f"{chance.choice(names)} = {chance.choice(names)};",
        lambda: chance.choice(["n = 1 - n;", "one[0, 0] = 3;" if dialect == "2.2" else "", "two[@ 0] = 4;"]),
        lambda: f"{entry()} {chance.choice(['=', '+='])} {entry()} + {chance.random()};",
        lambda: f"total = total / 2 + {entry()} - {entry()} * 3;",
    ]
    begin, end = "one = [1, 2]; two = one; global.one = one; n = 0; total = 0;", "global.notes = [total, one, two];"
    bodies = [" ".join(form() for form in chance.choices(forms, [1, 1, 3, 3], k=40)) for _ in range(12)]
    events = {f"user_{number}": f"{begin} {body} {end}" for number, body in enumerate(bodies)}
    worlds = both_worlds(tmp_path, "", events, scripts=[], dialect=dialect, copy_on_write=True)
    for number, body in enumerate(bodies):
        fast, plain = (outcome(world, world.instances()[1].event_user, number) for world in worlds)
        assert fast == plain and fast[1], body


GRIDS = ["grid", "grid", "grid", "spare", "other.grid", "global.grid", "local", "friend.grid"]
ROWS = ["row", "row", "r", "0", "1", "other.row"]
CHANGES = ["row = 1 - row;", "r = 1 - r;", "other.row = 1;", "n = 1 - n;", "x += 1;", "draw_set_alpha(1);", "swap();"]
CHANGES += ["spare = grid;", "grid = spare;", "local = grid;", "grid = local;", "global.grid = grid;"]
CHANGES += ["friend.grid = grid;", "grid[0] = 5;", "spare[@ 1] = 6;", "grid[@ row, 1] = 8;"]
CHANGES += ["array_copy(grid, 0, spare, 1, 1);", "obj_thing.grid[1, 1] = 9;"]


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_row_is_always_the_present_one(seed, tmp_path):
    chance = random.Random(seed)

    def entry():
        return f"{chance.choice(GRIDS)}[{chance.choice(ROWS)}, {chance.choice(['0', '1', 'n'])}]"

    def lines(count):
        forms = [
            lambda: chance.choice(CHANGES),
            lambda: f"{entry()} {chance.choice(['=', '+='])} {entry()} + {chance.random()};",
            lambda: f"total = total / 2 + {entry()} - {entry()} * 3;",
            lambda: f"if ({entry()} > 4) {{ {lines(count // 12)} }}",
        ]
        return "\n".join(chance.choices(forms, [2, 3, 3, 1])[0]() for _ in range(count))

    fill = "grid = 0; for (var i = 0; i < 4; i++) grid[i div 2, i mod 2] = i + x;"
    begin = f"with (obj_thing) {{ {fill} row = 0; }} var r = 1, local = grid; spare = grid; global.grid = grid;"
    begin += "friend = instance_find(obj_thing, 0); n = 0; total = 0;"
    end = "global.notes = [total, grid, spare, local, global.grid, friend.grid];"
    events = {f"user_{number}": f"{begin}\n{lines(40)}\n{end}" for number in range(12)}
    (tmp_path / "swap.gml").write_text("var was = grid; grid = spare; spare = was;")
    keys = {"scripts": [{"file": "swap.gml"}], "dialect": "2.2"}
    worlds = both_worlds(tmp_path, "", events, ("html5", "windows")[seed % 2], **keys)
    results = [[outcome(world, world.instances()[1].event_user, number) for world in worlds] for number in range(12)]
    for number, (fast, plain) in enumerate(results):
        assert fast == plain, events[f"user_{number}"]
    assert sum(bool(notes) for (_, notes), _ in results) > 6


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = grid[row, 0]; grid[0, 0] = 2;", [2, 1]),
        ("if (x < 0) grid[row, 0] = 3; else a = grid[row, 0]; grid[row, 0] = 2;", [2, 1]),
        ("if (x >= 0) a = grid[row, 0]; else grid[row, 0] = 3; grid[row, 0] = 2;", [2, 1]),
    ],
)
def test_a_write_after_a_read_copies_a_shared_row(code, expected, tmp_path):
    create = f"spare[0, 0] = 1; grid = spare; row = 0; {code} after = [grid[row, 0], spare[row, 0]];"
    world, _ = both_worlds(tmp_path, "", {"create": create}, scripts=[], dialect="2.2")
    assert list(world.instances()[0].after) == expected


def test_a_python_property_may_replace_an_array(tmp_path):
    (tmp_path / "thing.py").write_text(
        "from gmlike import Instance\n"
        "class Thing(Instance):\n"
        "    mode = property(None, lambda self, value: setattr(self, 'grid', self.spare))\n"
    )
    create = "grid[0, 0] = 1; spare[0, 0] = 2; before = grid[0, 0]; mode = 1; after = grid[0, 0];"
    objects = {"obj_base": {"python": "thing.py:Thing"}, "obj_thing": {"parent": "obj_base"}}
    objects["obj_thing"]["events"] = {"create": create}
    world, _ = both_worlds(tmp_path, "", {}, objects=objects, scripts=[], dialect="2.2")
    assert [(thing.before, thing.after) for thing in world.instances()] == [(1, 2)] * 3


def test_a_constant_argument_keeps_the_sign_of_its_zero(tmp_path):
    script = "function f() { return [darctan2(-0, -1), darctan2(-false, -1), darctan2(-Kind.none, -1)]; }"
    world, _ = both_worlds(tmp_path, script, {}, "windows")
    assert world.program.functions["f"](world.globals) == [-180, 180, 180]


@pytest.mark.parametrize(
    "change",
    [
        "camera_set_view_pos(view_camera[0], 7, 0);",
        "view_camera[0] = camera_create_view(7, 0, 9, 9);",
        "if (x < 0) a = 1; else view_set_camera(0, camera_create_view(7, 0, 9, 9));",
        "scroll();",
    ],
)
def test_a_camera_is_read_afresh_after_each_change(change, tmp_path):
    read = "camera_get_view_x(view_camera[0])"
    script = "function scroll() { camera_set_view_pos(view_camera[0], 7, 0); }"
    script += (
        f"function f() {{ var a = {read} + {read}; {change} return [{read}, camera_get_view_x(view_camera[1])]; }}"
    )
    world, _ = both_worlds(tmp_path, script, {})
    assert world.program.functions["f"](world.instances()[0]) == [7, 0]


def test_a_cached_camera_value_is_an_operand_like_any_other(tmp_path):
    read = "camera_get_view_x(view_camera[0])"
    script = f"""function f(a) {{
        camera_set_view_pos(view_camera[0], 2, 0);
        var others = [10, 11, 12], first = floor(a + 1) + {read};
        var results = [floor({read}), max({read}, 1), clamp(a, {read}, 5), others[{read}]];
        first = {read}; others[{read}] = {read};
        return array_concat(results, others);
    }}"""
    world, _ = both_worlds(tmp_path, script, {})
    assert world.program.functions["f"](world.globals, 0.0) == [2, 2, 2, 12, 10, 11, 2]
