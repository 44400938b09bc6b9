"""Compiling: 10,000 lines in under 3 seconds of processor time, and ten times as many in about ten times as long."""

import time

from gmlike.assets import Code
from gmlike.library.registry import registry
from gmlike.loading import script_game
from gmlike.loading.building import analyse_game
from gmlike.profile import Profile

LINES = 10_000
MAX_SECONDS = 3
MAX_GROWTH = 13

# Each copy has its own number in place of every N_, so no two share a name.
SAMPLE = """\
#macro PACE_N_ (N_ mod 5 + 1.5)
enum MoodN_ { idle, walk, jump = 4 }

/// Moves an instance until it meets a wall.
function move_N_(wall, scale = 1) {
    var push = keyboard_check(vk_right) - keyboard_check(vk_left);
    hsp_N_ = clamp(hsp_N_ + push * PACE_N_ * scale, -6, 6);
    if place_meeting(x + hsp_N_, y, wall) {
        while (!place_meeting(x + sign(hsp_N_), y, wall)) x += sign(hsp_N_)
        hsp_N_ = 0
    }
    x += hsp_N_;
    switch (mood_N_) {
        case MoodN_.idle:
            if (push != 0) mood_N_ = MoodN_.walk;
            break;
        case MoodN_.walk:
            image_xscale = push < 0 ? -1 : 1;
        default:
            mood_N_ = MoodN_.idle;
    }
    with (wall) {
        if (point_distance(x, y, other.x, other.y) > 64) continue;
        image_alpha = lerp(image_alpha, 0.5, 0.1);
    }
}

function BagN_(size) constructor {
    static made = 0;
    slots = array_create(size, undefined);
    static put = function(item) {
        for (var i = 0; i < array_length(slots); i++) {
            slots[i] ??= {name: $"item {item}", count: 0};
            if (slots[i].count++ < 9) return i;
        }
        return -1;
    };
    made += 1;
}

function total_N_(table) {
    var sum = 0, bag = new BagN_(3);
    try {
        repeat (ds_map_size(table)) sum += table[? "k" + string(sum & 7)];
    } catch (error) {
        show_debug_message(error.message);
    }
    return sum div 2 + bag.put(sum);
}

"""


def seconds_to_compile(lines):
    """All in one file, where a cost that grows with a file's length shows most."""
    copies = lines // SAMPLE.count("\n")
    text = "".join(SAMPLE.replace("N_", str(number)) for number in range(copies))
    game = script_game([Code(text, "large.gml")], Profile())
    start = time.process_time()
    analyse_game(game).program()
    seconds = time.process_time() - start
    print(f"  {len(text.splitlines()):>7,} lines in {seconds:.2f} s", flush=True)
    return seconds


def main():
    # Importing the library is a cost of starting, not of compiling.
    registry()
    small, large = seconds_to_compile(LINES), seconds_to_compile(10 * LINES)
    print(f"  ten times the lines take {large / small:.1f} times as long (goals: {MAX_SECONDS} s, {MAX_GROWTH} times)")
    return small < MAX_SECONDS and large / small < MAX_GROWTH
