// Positions are whole pixels: fractions of speed accumulate in a remainder, and movement is tested pixel by pixel.
// Slopes are solids with a precise mask. Moving platforms are one-way, so they cannot crush anything.

#macro RUN_SPEED 2.5
#macro GROUND_GRIP 0.35
#macro AIR_GRIP 0.2
#macro WEIGHT 0.35
#macro JUMP_SPEED 6.2
#macro HOP_SPEED 2
#macro FALL_SPEED 7
// How many steps a jump still works after leaving an edge, and how many a press is buffered before landing.
#macro COYOTE_STEPS 6
#macro BUFFER_STEPS 6
// How far a jump is nudged sideways to clear the corner of a ceiling.
#macro CORNER_SLACK 4

function player_create() {
    hsp = 0;
    vsp = 0;
    spare_x = 0;
    spare_y = 0;
    coyote = 0;
    jump_wish = 0;
    coins = 0;
    won = false;
}

function player_step() {
    var grounded = vsp >= 0 && is_supported();
    var wanted = (keyboard_check(vk_right) - keyboard_check(vk_left)) * RUN_SPEED;
    var grip = grounded ? GROUND_GRIP : AIR_GRIP;
    hsp += clamp(wanted - hsp, -grip, grip);
    vsp = grounded ? 0 : min(vsp + WEIGHT, FALL_SPEED);

    coyote = grounded ? COYOTE_STEPS : max(coyote - 1, 0);
    jump_wish = keyboard_check_pressed(vk_space) ? BUFFER_STEPS : max(jump_wish - 1, 0);
    if (coyote > 0 && jump_wish > 0) {
        vsp = -JUMP_SPEED;
        coyote = 0;
        jump_wish = 0;
    } else if (grounded && keyboard_check(vk_down) && !place_meeting(x, y + 1, obj_solid)) {
        y += 1;
        vsp = HOP_SPEED;
        coyote = 0;
    }
    // Releasing the key early cuts the jump short.
    if (!keyboard_check(vk_space)) vsp = max(vsp, -HOP_SPEED);

    player_move();
    player_collect();
    if (keyboard_check_pressed(ord("R"))) room_restart();
}

function player_move() {
    spare_x += hsp;
    spare_y += vsp;
    var dx = round(spare_x);
    var dy = round(spare_y);
    spare_x -= dx;
    spare_y -= dy;
    repeat (abs(dx)) {
        if (!pixel_across(sign(dx))) {
            hsp = 0;
            break;
        }
    }
    repeat (abs(dy)) {
        var moved = dy < 0 ? pixel_up() : pixel_down();
        if (!moved) {
            vsp = 0;
            spare_y = 0;
            break;
        }
    }
}

function player_collect() {
    var coin = instance_place(x, y, obj_coin);
    if (coin != noone) {
        instance_destroy(coin);
        coins += 1;
    }
    if (!instance_exists(obj_coin)) {
        obj_flag.image_alpha = 1;
        if (place_meeting(x, y, obj_flag)) won = true;
    }
}

function player_draw_gui() {
    var total = coins + instance_number(obj_coin);
    var status = "Coins " + string(coins) + " / " + string(total);
    if (coins == total) status = won ? "You made it! Press R to play again." : "Now the flag!";
    draw_text(28, 24, status);
}

// Whether a one-way platform's top is right under the caller's feet.
function stands_on(ledge) {
    return y + sprite_height == ledge.y && place_meeting(x, y + 1, ledge);
}

function is_supported() {
    if (place_meeting(x, y + 1, obj_solid)) return true;
    for (var i = 0; i < instance_number(obj_ledge); i++) {
        if (stands_on(instance_find(obj_ledge, i))) return true;
    }
    return false;
}

// One pixel sideways, following a slope up or down.
function pixel_across(way) {
    if (!place_meeting(x + way, y, obj_solid)) {
        x += way;
        if (vsp >= 0 && place_meeting(x, y + 2, obj_solid)) pixel_down();
        return true;
    }
    if (place_meeting(x + way, y - 1, obj_solid)) return false;
    x += way;
    y -= 1;
    return true;
}

function pixel_down() {
    if (is_supported()) return false;
    y += 1;
    return true;
}

function pixel_up() {
    for (var nudge = 0; nudge <= CORNER_SLACK; nudge++) {
        for (var way = -1; way <= 1; way += 2) {
            if (!place_meeting(x + way * nudge, y - 1, obj_solid)) {
                x += way * nudge;
                y -= 1;
                return true;
            }
        }
    }
    return false;
}

// Go `span` pixels along (way_x, way_y), wait, and come back, carrying the player.
function platform_step() {
    timer += 1;
    if (timer <= 0) return;
    var dx = way_x;
    var dy = way_y;
    with (obj_player) {
        if (stands_on(other.id) && !place_meeting(x + dx, y + dy, obj_solid)) {
            x += dx;
            y += dy;
        }
    }
    x += dx;
    y += dy;
    if (timer == span) {
        timer = -40;
        way_x = -dx;
        way_y = -dy;
    }
}
