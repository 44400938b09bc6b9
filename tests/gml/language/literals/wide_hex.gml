show_debug_message(typeof(0x7fffffff)); // expect: number
show_debug_message(typeof(0x80000000)); // expect: int64
show_debug_message($ffffffff); // expect: 4294967295
show_debug_message(0xffffffffffffffff); // expect: -1
show_debug_message(0x80000000 / 3 > 715827882.5); // expect: 1
