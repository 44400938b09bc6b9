from tests.gml.games import write_game
from tests.projects.play_objects import play_objects


def test_each_object_starts_afresh_and_a_late_error_is_reported(tmp_path):
    objects = {
        "test_a": {"create": "n = 0; global.seen = 1;", "step": 'if (++n == 3) show_error("late", true);'},
        "test_b": {"step": 'if (variable_global_exists("seen")) show_error("left over", true);'},
        "other_c": {},
    }
    (first, error), second = play_objects(write_game(tmp_path, objects, []), "test_.*", 3)
    assert first == "test_a" and "late" in error and second == ("test_b", None)
