// options: dialect=1.x
show_debug_message(string(self) + string(other) + string(all) + string(noone)); // expect: -1-2-3-4
