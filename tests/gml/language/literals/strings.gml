show_debug_message("a\"b\\c"); // expect: a"b\c
show_debug_message(ord("\n") + ord("\t") + ord("\r")); // expect: 32
show_debug_message("\x41\u0042\103"); // expect: ABC
show_debug_message(string_length("é€😀")); // expect: 3
show_debug_message("// not /* a comment"); // expect: // not /* a comment
show_debug_message(@"a\n" + @'"b"'); // expect: a\n"b"
show_debug_message(string_length(@"a
b")); // expect: 3
