// The player's Step event.
hsp = (keyboard_check(vk_right) - keyboard_check(vk_left)) * 4;
vsp = min(vsp + 0.5, 12);
if (keyboard_check_pressed(vk_space) && place_meeting(x, y + 1, obj_wall)) vsp = -9;

// One axis at a time: creep up to a wall that is in the way, then move.
if (place_meeting(x + hsp, y, obj_wall)) {
    while (!place_meeting(x + sign(hsp), y, obj_wall)) x += sign(hsp);
    hsp = 0;
}
x += hsp;

// Whole pixels, so that the player lands flush.
var fall = round(vsp);
if (place_meeting(x, y + fall, obj_wall)) {
    while (!place_meeting(x, y + sign(fall), obj_wall)) y += sign(fall);
    fall = 0;
    vsp = 0;
}
y += fall;
