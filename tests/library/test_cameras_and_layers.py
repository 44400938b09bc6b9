import pytest

from tests.library.printing import check


def test_copying_a_camera_s_transforms_includes_its_speed_and_border_but_not_its_target():
    setup = "var c = camera_create(); camera_copy_transforms(c, camera_create_view(1, 2, 3, 4, 5, 100001, 6, 7, 8, 9));"
    values = {"x": 1, "height": 4, "angle": 5, "speed_x": 6, "speed_y": 7, "border_x": 8, "border_y": 9, "target": -1}
    check({f"camera_get_view_{name}(c)": str(value) for name, value in values.items()}, setup)


@pytest.mark.parametrize(("target", "name", "elements"), [("windows", "-1", "-1"), ("html5", "", "[  ]")])
def test_asking_about_a_missing_layer(target, name, elements):
    table = {"layer_get_name(99)": name, "layer_get_all_elements(99)": elements, "layer_get_name(made)": "Sky"}
    check(table, 'var made = layer_create(0, "Sky");', target=target)
