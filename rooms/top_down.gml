// The walls are a tile map. Positions are whole pixels, and movement is tested pixel by pixel.

#macro WALK_SPEED 3
#macro GRIP 0.4
// How many pixels the player may miss a gap by and still slide into it.
#macro CORNER_SLACK 14

function player_create() {
    walls = layer_tilemap_get_id("Walls");
    hsp = 0;
    vsp = 0;
    spare_x = 0;
    spare_y = 0;
    gems = 0;
    won = false;
}

function player_step() {
    var way_x = keyboard_check(vk_right) - keyboard_check(vk_left);
    var way_y = keyboard_check(vk_down) - keyboard_check(vk_up);
    // A diagonal is no faster than a straight line.
    var pace = WALK_SPEED / max(point_distance(0, 0, way_x, way_y), 1);
    hsp += clamp(way_x * pace - hsp, -GRIP, GRIP);
    vsp += clamp(way_y * pace - vsp, -GRIP, GRIP);

    spare_x += hsp;
    spare_y += vsp;
    var dx = round(spare_x);
    var dy = round(spare_y);
    spare_x -= dx;
    spare_y -= dy;
    // Slide round a corner only if no key is held on the other axis.
    if (!walk(sign(dx), 0, abs(dx), way_y == 0 ? CORNER_SLACK : 0)) hsp = 0;
    if (!walk(0, sign(dy), abs(dy), way_x == 0 ? CORNER_SLACK : 0)) vsp = 0;

    player_collect();
    if (keyboard_check_pressed(ord("R"))) room_restart();
}

// Move `pixels` pixels along (dx, dy), sliding toward any gap within `slack`. Returns false if a wall stopped it.
function walk(dx, dy, pixels, slack) {
    repeat (pixels) {
        if (!place_meeting(x + dx, y + dy, walls)) {
            x += dx;
            y += dy;
        } else if (!slide(dx, dy, slack)) {
            return false;
        }
    }
    return true;
}

function slide(dx, dy, slack) {
    for (var offset = 1; offset <= slack; offset++) {
        for (var side = -1; side <= 1; side += 2) {
            var side_x = dy * side;
            var side_y = dx * side;
            var gap = !place_meeting(x + dx + side_x * offset, y + dy + side_y * offset, walls);
            if (gap && !place_meeting(x + side_x, y + side_y, walls)) {
                x += side_x;
                y += side_y;
                return true;
            }
        }
    }
    return false;
}

function player_collect() {
    var gem = instance_place(x, y, obj_gem);
    if (gem != noone) {
        instance_destroy(gem);
        gems += 1;
    }
    if (!instance_exists(obj_gem)) {
        obj_exit.image_alpha = 1;
        if (place_meeting(x, y, obj_exit)) won = true;
    }
}

function player_draw_gui() {
    var total = gems + instance_number(obj_gem);
    var status = "Gems " + string(gems) + " / " + string(total);
    if (gems == total) status = won ? "You made it! Press R to play again." : "Now the green exit!";
    draw_set_colour(#22272e);
    draw_rectangle(32, 4, 43 + string_width(status), 27, false);
    draw_set_colour(c_white);
    draw_text(38, 8, status);
}
