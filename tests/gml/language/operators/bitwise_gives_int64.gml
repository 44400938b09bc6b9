// options: target=windows
show_debug_message(typeof(1 | 2)); // expect: int64
show_debug_message(typeof(1 << 2)); // expect: int64
show_debug_message((4 | 1) / (2 | 0)); // expect: 2
show_debug_message((4 | 1) / 2); // expect: 2.50
