// options: dialect=2.2
show_debug_message(string_length("a\n")); // expect: 2
list = [1, 2, 3];
show_debug_message(list[$02]); // expect: 3
