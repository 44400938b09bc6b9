show_debug_message("a" + "b" == "ab"); // expect: 1
show_debug_message("a" < "b"); // expect: 1
show_debug_message("B" < "a"); // expect: 1
show_debug_message("a" == "A"); // expect: 0
show_debug_message(3 * "ab"); // expect: ababab
a = "n" + 1; // expect error: string()
