big = int64("9007199254740993");
show_debug_message(big + int64(2)); // expect: 9007199254740995
show_debug_message(int64(7) / int64(2)); // expect: 3
show_debug_message(int64(7) / 2); // expect: 3.50
show_debug_message(int64(-7) mod int64(2)); // expect: -1
show_debug_message(int64("9223372036854775807") + int64(1)); // expect: -9223372036854775808
show_debug_message(big == big - int64(1)); // expect: 0
show_debug_message(typeof(-big)); // expect: int64
