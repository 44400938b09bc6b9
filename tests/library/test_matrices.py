import pytest

from gmlike.library import matrices
from tests.library.printing import check, check_error


def moved(matrix, *point):
    return pytest.approx(matrices.matrix_transform_vertex(matrix, *point), abs=1e-4)


def test_build_rotates_anticlockwise_on_screen_then_scales_then_translates():
    assert moved(matrices.matrix_build(10, 20, 30, 0, 0, 90, 2, 3, 4), 1, 0, 0) == [10, 17, 30]


def test_build_turns_about_y_then_x_then_z():
    y, x, z = (matrices.matrix_build(0, 0, 0, *angles, 1, 1, 1) for angles in ((0, 20, 0), (10, 0, 0), (0, 0, 30)))
    in_turn = matrices.matrix_multiply(matrices.matrix_multiply(y, x), z)
    assert matrices.matrix_build(0, 0, 0, 10, 20, 30, 1, 1, 1) == pytest.approx(in_turn, abs=1e-6)


def test_an_inverse_undoes_its_matrix():
    matrix = matrices.matrix_build(5, 6, 7, 10, 20, 30, 1, 2, 3)
    assert moved(matrices.matrix_multiply(matrix, matrices.matrix_inverse(matrix)), 1, 2, 3) == [1, 2, 3]
    assert matrices.matrix_inverse([1.0] * 16) is None


def test_a_view_puts_its_target_straight_ahead():
    assert moved(matrices.matrix_build_lookat(1, 1, 1, 4, 5, 1, 0, 0, 1), 4, 5, 2) == [0, 1, 5]


def test_projections_take_a_corner_of_their_box_to_the_unit_corner():
    assert moved(matrices.matrix_build_projection_ortho(8, 6, 1, 9), 4, 3, 9) == [1, 1, 1]
    assert moved(matrices.matrix_build_projection_perspective(8, 6, 2, 9), 4, 3, 2, 1) == [2, 2, 0, 2]
    assert moved(matrices.matrix_build_projection_perspective_fov(90, 2, 1, 9), 18, 9, 9, 1) == [9, 9, 9, 9]
    assert matrices.matrix_build_projection_ortho(8, 6, 1, 1) == matrices.matrix_build_identity()


def test_elements_have_32_bits_and_can_go_into_a_given_array():
    check({"string_format(m[12], 1, 10)": "0.1000000015"}, "var m = []; matrix_build(0.1, 0, 0, 0, 0, 0, 1, 1, 1, m);")
    check_error("matrix_multiply([1], [2]);", "an array of 16 numbers")


def test_the_stack_applies_the_last_push_first():
    check(
        {"both": "[ 12,0,0 ]", "one": "[ 11,0,0 ]", "was_empty": "0", "matrix_stack_is_empty()": "1"},
        """
        matrix_stack_push(matrix_build(10, 0, 0, 0, 0, 0, 1, 1, 1));
        matrix_stack_push(matrix_build(0, 0, 0, 0, 0, 0, 2, 2, 2));
        var both = matrix_transform_vertex(matrix_stack_top(), 1, 0, 0);
        matrix_stack_pop();
        var one = matrix_transform_vertex(matrix_stack_top(), 1, 0, 0), was_empty = matrix_stack_is_empty();
        matrix_stack_clear();
        """,
    )
