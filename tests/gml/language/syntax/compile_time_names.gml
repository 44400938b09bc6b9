function named() { return _GMFUNCTION_; }
show_debug_message(_GMLINE_); // expect: 2
show_debug_message(string_pos("named", named()) > 0); // expect: 1
show_debug_message(nameof(named)); // expect: named
show_debug_message(nameof(irandom())); // expect: irandom
show_debug_message(nameof(named(max(1, 2))) + "!"); // expect: named!
show_debug_message(nameof(global.coins)); // expect: global.coins
