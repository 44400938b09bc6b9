"""Flex panels. Expected layouts are worked out from the manual's rules."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike.engine.scenery.panels.nodes import Panels
from gmlike.errors import FatalError, GameError
from tests.library.scenes import Scene
from tests.support import run_gml

LTR, RTL = 1, 2
SQUARE = {"width": 20, "height": 20}


def tree(*children, **style):
    return style | {"nodes": list(children)}


def row(*children, **style):
    return tree(*children, flexDirection="row", **style)


def lay_out(description, width=200, height=100, direction=LTR, scene=None):
    """The positions of a node and of all below it, measured from the canvas."""
    scene = scene or Scene()
    scene.flexpanel_calculate_layout(
        root := scene.flexpanel_create_node(json.dumps(description)), width, height, direction
    )
    nodes = scene.world.part(Panels).nodes.get(root).walk()
    return [scene.flexpanel_node_layout_get_position(node.handle, False) for node in nodes]


def boxes(*arguments, **options):
    return [(each.left, each.top, each.width, each.height) for each in lay_out(*arguments, **options)]


def test_the_manuals_example():
    squares = row(*[{"aspectRatio": 1}] * 3, flex=1)
    panel = tree({"height": 20}, squares, {"height": 20}, width="80%", height=200, padding=20)
    assert boxes(panel, 1000, 500) == [
        (0, 0, 800, 200), (20, 20, 760, 20), (20, 40, 760, 120),
        (20, 40, 120, 120), (140, 40, 120, 120), (260, 40, 120, 120), (20, 160, 760, 20),
    ]  # fmt: skip


CASES = {
    "a column that stretches": (tree({"height": 10}, {"height": 5}), [(0, 0, 200, 10), (0, 10, 200, 5)]),
    "no shrinking": (row({"width": 150}, {"width": 150}), [(0, 0, 150, 100), (150, 0, 150, 100)]),
    "shrinking below content": (
        row(tree({"width": 300}, flexShrink=1), {"width": 50}), [(0, 0, 150, 100), (0, 0, 300, 0), (150, 0, 50, 100)],
    ),
    "flex has no basis": (row({"flex": 1, "width": 90}, {"flex": 3}), [(0, 0, 50, 100), (50, 0, 150, 100)]),
    "grow has a basis": (row({"flexGrow": 1, "width": 100}, {"flexGrow": 1}), [(0, 0, 150, 100), (150, 0, 50, 100)]),
    "a maximum": (row({"flex": 1, "maxWidth": "25%"}), [(0, 0, 50, 100)]),
    "edges are rounded": (row(*[{"flex": 1}] * 3), [(0, 0, 67, 100), (67, 0, 66, 100), (133, 0, 67, 100)]),
    "alignment": (row(SQUARE, SQUARE, justifyContent="space-between", alignItems="center"),
                  [(0, 40, 20, 20), (180, 40, 20, 20)]),
    "reversed": (tree(SQUARE, SQUARE, flexDirection="column-reverse", gap=5), [(0, 80, 20, 20), (0, 55, 20, 20)]),
    "lines start at the top": (row(*[{"width": 80, "height": 10}] * 3, flexWrap="wrap", gapRow=4),
                               [(0, 0, 80, 10), (80, 0, 80, 10), (0, 14, 80, 10)]),
    "the most specific edge": (tree(SQUARE | {"margin": 1, "marginHorizontal": 2, "marginStart": 3}, border=4),
                               [(7, 5, 20, 20)]),
    "a size from content": (tree(row(SQUARE, SQUARE, padding=5, gap=2), alignItems="flex-end"),
                            [(148, 0, 52, 30), (153, 5, 20, 20), (175, 5, 20, 20)]),
    "hidden": (tree(tree(SQUARE, display="none"), SQUARE), [(0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 20, 20)]),
    "insets": (tree(SQUARE | {"left": 5, "right": 9, "bottom": 3}, SQUARE), [(5, -3, 20, 20), (0, 20, 20, 20)]),
    "absolute": (tree({"position": "absolute", "left": 10, "right": "10%", "bottom": 5, "height": 20}, SQUARE),
                 [(10, 75, 170, 20), (0, 0, 20, 20)]),
    "past a static parent": (
        tree(tree(SQUARE | {"position": "absolute", "right": 0, "top": 0}, position="static", width=50, margin=10)),
        [(10, 10, 50, 0), (180, 0, 20, 20)],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_layout(name):
    description, expected = CASES[name]
    assert boxes(description, scene=(scene := Scene()))[1:] == expected
    assert scene.world.console.stand_ins == []


def test_right_to_left_starts_on_the_right_until_a_node_says_otherwise():
    panel = row(SQUARE | {"marginStart": 5}, row(SQUARE, width=50, direction="ltr"))
    assert [each[0] for each in boxes(panel, direction=RTL)] == [0, 175, 125, 125]


def test_an_undefined_canvas_fits_the_content():
    assert boxes(row(SQUARE, SQUARE, padding=1), None, None)[0] == (0, 0, 42, 22)


@pytest.mark.parametrize(("scale", "width"), [(1, 33), (2, 33.5), (0.5, 34), (0, pytest.approx(100 / 3))])
def test_the_rounding_scale(scale, width):
    scene = Scene()
    scene.flexpanel_set_rounding_scale(scale)
    assert (lay_out(row(*[{"flex": 1}] * 3), 100, scene=scene)[1].width, scene.flexpanel_get_rounding_scale()) == (
        width, scale,
    )  # fmt: skip
    assert Scene().flexpanel_get_rounding_scale() == 1


def test_a_position_has_padding_margins_and_overflow():
    outer, inner = lay_out(tree({"height": 150, "marginLeft": "5%", "paddingBottom": 3}))
    assert (outer.hadOverflow, inner.hadOverflow, inner.direction) == (True, False, LTR)
    assert (inner.marginLeft, inner.marginTop, inner.paddingBottom, inner.paddingTop) == (10, 0, 3, 0)


@pytest.mark.parametrize("child", [{"margin": "auto"}, {"alignSelf": "baseline"}, {"flex": 0.5}])
def test_a_layout_that_may_differ_from_gamemakers_is_a_stand_in(child):
    lay_out(row(child), scene=(scene := Scene()))
    assert scene.world.console.stand_ins == ["flexpanel_calculate_layout"]


def test_a_measure_function_is_offered_the_content_box_and_its_result_is_rounded_up():
    source = """
        root = flexpanel_create_node({nodes: [{name: "text", padding: 5}]});
        text = flexpanel_node_get_child(root, "text");
        measure = function(w, w_type, h, h_type) { show_debug_message([w, w_type, h, h_type]); return {height: 10.2}; };
        flexpanel_node_set_measure_function(text, measure);
        flexpanel_calculate_layout(root, 200, 100, flexpanel_direction.LTR);
        show_debug_message(flexpanel_node_layout_get_position(text).height);
        show_debug_message(flexpanel_node_get_measure_function(text) == measure);
    """
    assert run_gml(source) == ["[ 190,1,90,2 ]", "21", "1"]


def test_setters_getters_and_the_struct_agree():
    source = """
        n = flexpanel_create_node();
        flexpanel_node_style_set_width(n, 50, flexpanel_unit.percent);
        flexpanel_node_style_set_flex_direction(n, flexpanel_flex_direction.row_reverse);
        flexpanel_node_style_set_position_type(n, flexpanel_position_type.static);
        flexpanel_node_style_set_margin(n, flexpanel_edge._end, 4);
        flexpanel_node_style_set_gap(n, flexpanel_gutter.row, 3);
        flexpanel_node_style_set_flex_grow(n, 2);
        s = flexpanel_node_get_struct(n);
        show_debug_message([s.width, s.flexDirection, s.positionType, s.marginEnd, s.gapRow, s.flexGrow]);
        n = flexpanel_create_node(s);
        show_debug_message([flexpanel_node_style_get_width(n).unit, flexpanel_node_style_get_width(n).value,
            flexpanel_node_style_get_height(n).unit, flexpanel_node_style_get_flex_direction(n),
            flexpanel_node_style_get_margin(n, flexpanel_edge._end).value, flexpanel_node_style_get_flex_shrink(n),
            flexpanel_node_style_get_gap(n, flexpanel_gutter.row), flexpanel_node_style_get_align_items(n)]);
    """
    assert run_gml(source) == ['[ "50%","row-reverse","static",4,3,2 ]', "[ 2,50,3,3,4,0,3,4 ]"]


def test_nodes_are_found_moved_and_deleted():
    scene = Scene()
    root = scene.flexpanel_create_node(json.dumps(tree(tree({"name": "deep", "data": {"a": 1}}), {"name": "deep"})))
    branch, deep = scene.flexpanel_node_get_child(root, 0), scene.flexpanel_node_get_child(root, "deep")
    assert (scene.flexpanel_node_get_parent(deep), scene.flexpanel_node_get_data(deep).a) == (branch, 1)
    assert scene.flexpanel_node_get_child_hash(root, scene.variable_get_hash("deep")) == deep
    assert [scene.flexpanel_node_get_child(root, key) for key in (-1, 2, "absent")] == [None] * 3
    assert scene.flexpanel_node_get_data(root) is scene.flexpanel_node_get_data(root)
    scene.flexpanel_delete_node(branch)
    assert (scene.flexpanel_node_get_parent(deep), scene.flexpanel_node_get_num_children(root)) == (None, 1)
    scene.flexpanel_node_insert_child(root, deep, 1)
    assert scene.flexpanel_node_get_child(root, 1) == deep
    scene.flexpanel_delete_node(root, True)
    assert scene.world.part(Panels).nodes.items == {}


def test_a_snapshot_brings_back_the_tree_and_its_layout():
    scene = Scene()
    root = scene.flexpanel_create_node(json.dumps(tree(SQUARE)))
    snapshot = scene.world.snapshot()
    scene.flexpanel_calculate_layout(root, 200, 100, LTR)
    scene.flexpanel_node_remove_all_children(root)
    scene.flexpanel_node_style_set_flex(root, 1)
    scene.world.restore(snapshot)
    assert (scene.flexpanel_node_get_num_children(root), scene.flexpanel_node_layout_get_position(root).width) == (1, 0)
    assert math.isnan(scene.flexpanel_node_style_get_flex(root))


MISTAKES = [
    ("flexpanel_node_insert_child(child, root, 0);", "into itself"),
    ("flexpanel_node_insert_child(flexpanel_create_node(), child, 0);", "already has a parent"),
    ("flexpanel_node_insert_child(root, flexpanel_create_node(), 2);", "from 0 to 1"),
    ("flexpanel_node_set_measure_function(root, function() {});", "no children"),
    ("flexpanel_node_set_measure_function(child, function() {}); flexpanel_calculate_layout(root, 9, 9, 1);", "return"),
    ("flexpanel_create_node({nodes: [1]});", "a struct that describes"),
    ("flexpanel_node_style_set_margin(root, 9, 1);", "flexpanel_edge"),
    ("flexpanel_set_rounding_scale(-1);", "0 or more"),
    ("flexpanel_delete_node(child); flexpanel_node_get_name(child);", "an existing flexpanel_node"),
    ("s = {}; s.nodes = [s]; flexpanel_create_node(s);", "nested past the limit"),
]


@pytest.mark.parametrize(("source", "message"), MISTAKES)
def test_mistakes_are_named(source, message):
    with pytest.raises((GameError, FatalError), match=message):
        run_gml("root = flexpanel_create_node({nodes: [{}]}); child = flexpanel_node_get_child(root, 0);" + source)


def test_the_deepest_tree_that_is_allowed_can_be_laid_out():
    source = """
        s = {width: 10, height: 10}; repeat (63) s = {padding: 1, alignItems: "center", nodes: [s]};
        root = flexpanel_create_node(s);
        flexpanel_calculate_layout(root, undefined, undefined, flexpanel_direction.LTR);
        show_debug_message(flexpanel_node_layout_get_position(root).width);
    """
    assert run_gml(source) == [str(10 + 2 * 63)]


def test_the_layout_library_is_loaded_late_and_leaves_logging_alone():
    program = """if True:
        import logging, sys
        from tests.support import run_gml
        run_gml("flexpanel_create_node();")
        print("stretchable" in sys.modules)
        run_gml("flexpanel_calculate_layout(flexpanel_create_node({nodes: [{}]}), 9, 9, 1);")
        print("stretchable" in sys.modules, logging.root.handlers)
    """
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True, cwd=root)
    assert result.stdout.split() == ["False", "True", "[]"]


@pytest.mark.parametrize(("align", "top"), [("flex-start", 3), ("center", 15), ("flex-end", 28)])
def test_across_wrapped_lines_yoga_keeps_only_some_margins_and_insets(align, top):
    # The line is 50 high. These are the results of Yoga 3.2.1.
    child = SQUARE | {"marginTop": 8, "marginBottom": 2, "top": 3}
    assert boxes(row({"width": 20, "height": 50}, child, flexWrap="wrap", alignItems=align))[2] == (20, top, 20, 20)


def test_percentages_that_add_up_to_100_share_a_line():
    cells = [{"width": share, "height": 10} for share in ("60%", "40%")]
    for width in range(230, 260):
        assert boxes(row(*cells, width=width + 0.3, padding=12, flexWrap="wrap"))[2][1] == 12


def test_an_unknown_keyword_is_ignored_and_named(capsys):
    source = 'n = flexpanel_create_node({flexDirection: "up"});'
    source += "show_debug_message(flexpanel_node_style_get_flex_direction(n) == flexpanel_flex_direction.column);"
    assert run_gml(source) == ["1"] and '"up" as the value of flexDirection' in capsys.readouterr().err
