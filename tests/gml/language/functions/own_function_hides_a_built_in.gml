function lerp(a) { return "mine"; }
show_debug_message(lerp(1)); // expect: mine
