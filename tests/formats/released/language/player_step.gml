x += pace;
ticket = next_ticket();
// True only under the room's epsilon of 0.25.
if (x + 0.2 == x) near += 1;
coins_ahead = 0;
with (obj_coin) {
    if (x > other.x) other.coins_ahead += worth;
}
