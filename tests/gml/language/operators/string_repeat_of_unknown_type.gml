function times(count, text) { return count * text; }
show_debug_message(times(2, "ab")); // expect: abab
