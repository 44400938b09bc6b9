#macro PACE 8

function walk(distance) {
    var tiles = layer_tilemap_get_id("Walls");
    repeat (distance) {
        if (place_meeting(x + 1, y, obj_wall) || tilemap_get_at_pixel(tiles, x + 16, y) > 0) break;
        x += 1;
    }
}
