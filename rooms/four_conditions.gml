// Two boxes, and the four-condition overlap test that says whether they collide.
#macro PACE 2
#macro BOARD_TOP 272
#macro COLOUR_TRUE #6cc4f5
#macro COLOUR_FALSE #ff8a3d

// Move with four keys, staying above the board.
function steer(left, right, up, down) {
    hv = (keyboard_check(right) - keyboard_check(left)) * PACE;
    vv = (keyboard_check(down) - keyboard_check(up)) * PACE;
    x = clamp(x + hv, sprite_width / 2, room_width - sprite_width / 2);
    y = clamp(y + vv, sprite_height / 2, BOARD_TOP - sprite_height / 2);
}

// Extend a box's sides across the room. A condition changes when the other box crosses one of these lines.
function draw_guides(box) {
    draw_set_colour(#3b4658);
    draw_line(box.bbox_left, 0, box.bbox_left, BOARD_TOP);
    draw_line(box.bbox_right - 1, 0, box.bbox_right - 1, BOARD_TOP);
    draw_line(0, box.bbox_top, room_width, box.bbox_top);
    draw_line(0, box.bbox_bottom - 1, room_width, box.bbox_bottom - 1);
}

// Draw one condition, and return whether it is true. Touching counts as overlapping.
function draw_condition(row, label, low, high) {
    var holds = low <= high;
    var top = BOARD_TOP + 10 + 22 * row;
    draw_set_colour(holds ? COLOUR_TRUE : COLOUR_FALSE);
    draw_circle(32, top + 9, 5, !holds);
    draw_text(452, top, holds ? "true" : "false");
    draw_set_colour(c_white);
    draw_text(52, top, label);
    draw_text(292, top, string_format(low, 3, 0) + " <= " + string(high));
    return holds;
}

function draw_board(a, b) {
    draw_set_colour(#14171c);
    draw_rectangle(0, BOARD_TOP, room_width, room_height, false);
    held = draw_condition(0, "A.left <= B.right", a.bbox_left, b.bbox_right)
        + draw_condition(1, "B.left <= A.right", b.bbox_left, a.bbox_right)
        + draw_condition(2, "A.top  <= B.bottom", a.bbox_top, b.bbox_bottom)
        + draw_condition(3, "B.top  <= A.bottom", b.bbox_top, a.bbox_bottom);
    draw_text(a.bbox_left + 6, a.bbox_top + 3, "A");
    draw_text(b.bbox_right - 15, b.bbox_bottom - 22, "B");
    draw_set_colour(held == 4 ? COLOUR_TRUE : COLOUR_FALSE);
    draw_text(52, BOARD_TOP + 102, string(held) + " of 4: " + (held == 4 ? "collision" : "no collision"));
}
