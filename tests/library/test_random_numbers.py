from tests.library.printing import check, check_error


def test_the_first_numbers_follow_from_the_first_draw():
    # That draw is 0.607433 of its range.
    for call, printed in {"random(100)": "60.74", "random_range(20, 10)": "16.07", "choose(1, 2, 3)": "2"}.items():
        check({call: printed})
    check({"irandom(9.7)": "6"})
    check({"irandom_range(10, 19)": "16"})
    check({"random(100)": "80.88"}, target="windows")


def test_setting_the_seed_restarts_the_sequence():
    check({"random_get_seed()": "0", "random(100)": "60.74"}, "randomize(); random(1); random_set_seed(0);", seed=9)
    check({"random_get_seed()": "-1"}, "random_set_seed(-1);")
    check({"random_get_seed()": "4294967295"}, "random_set_seed(-1);", target="windows")


def test_the_second_argument_of_random_set_seed():
    check({"random(100)": "60.74"}, "random_set_seed(0, false);", seed=9)
    check_error("try { random_set_seed(0, true); } catch (e) {}", "does not know which numbers")
    check_error("random_set_seed(0, false);", "takes 1 argument, not 2", gamemaker="2024.14")


def test_windows_shuffles_a_list_by_swapping_random_pairs():
    setup = "random_set_seed(1); var l = ds_list_create(); ds_list_shuffle(l); ds_list_add(l, 0, 1, 2, 3);"
    table = {"[l[| 0], l[| 1], l[| 2], l[| 3]]": "[ 1,3,2,0 ]", "string_format(random(1), 1, 9)": "0.323597513"}
    check(table, f"{setup} ds_list_shuffle(l);", target="windows")


def test_randomise_returns_the_new_seed():
    check({"seed == random_get_seed()": "1", "seed == 0": "0", "choose()": "0"}, "var seed = randomise();")


def test_the_old_version_gives_the_same_numbers():
    check({"random(100)": "60.74"}, "random_use_old_version(true);")
