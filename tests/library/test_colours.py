from tests.library.printing import check


def test_red_is_the_lowest_byte():
    check({
        "[c_red, c_blue, c_orange, make_color_rgb(1, 2, 3)]": "[ 255,16711680,4235519,197121 ]",
        "[colour_get_red(c_orange), color_get_green(c_orange), colour_get_blue(c_orange)]": "[ 255,160,64 ]",
    })  # fmt: skip


def test_hue_saturation_and_value_run_to_255():
    check({
        "[make_colour_hsv(0, 255, 255), make_colour_hsv(255, 255, 255)]": "[ 255,255 ]",
        "[make_colour_hsv(85, 255, 255) == c_lime, make_colour_hsv(170, 255, 128) == c_navy]": "[ 1,1 ]",
        "make_colour_hsv(99, 0, 128) == c_gray": "1",
        "[colour_get_hue(c_yellow), colour_get_hue(c_blue), colour_get_hue(c_fuchsia)]": "[ 42.50,170,212.50 ]",
        "[colour_get_saturation(c_teal), colour_get_saturation(c_black), colour_get_value(c_teal)]": "[ 255,0,128 ]",
    })  # fmt: skip


def test_a_merge_is_cut_on_html5_and_rounded_on_windows():
    check({"merge_colour(c_black, c_red, 0.25)": "63"})
    check({"merge_colour(c_black, c_red, 0.25)": "64"}, target="windows")
