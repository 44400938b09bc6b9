// The player's Step event: move, then get out of each wall with the centre-distance test and the push-out.
hv = (keyboard_check(vk_right) - keyboard_check(vk_left)) * 3;
vv = (keyboard_check(vk_down) - keyboard_check(vk_up)) * 3;
x += hv;
y += vv;

for (var i = 0; i < instance_number(obj_wall); i++) {
    var wall = instance_find(obj_wall, i);

    // Positions are treated as centres, so every sprite here has its origin in the middle.
    var dx = wall.x - x;
    var dy = wall.y - y;
    var reach_x = (bbox_right - bbox_left) / 2 + (wall.bbox_right - wall.bbox_left) / 2;
    var reach_y = (bbox_bottom - bbox_top) / 2 + (wall.bbox_bottom - wall.bbox_top) / 2;

    // Only y looks a step ahead.
    if (abs(dx) < reach_x && abs(dy - vv) < reach_y) {
        var depth_x = reach_x - abs(dx);
        var depth_y = reach_y - abs(dy);

        // Push out along the axis of least overlap. Adding the speed leaves the box one step inside while a key is held.
        if (abs(depth_x) < abs(depth_y)) {
            x += hv - depth_x * sign(dx);
        } else {
            y += vv - depth_y * sign(dy);
        }
    }
}
