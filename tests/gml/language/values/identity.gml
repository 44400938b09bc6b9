a = [1]; s = {};
show_debug_message(a == a); // expect: 1
show_debug_message(a == [1]); // expect: 0
show_debug_message(s == {}); // expect: 0
show_debug_message(undefined == undefined); // expect: 1
show_debug_message(undefined == 0); // expect: 0
show_debug_message("word" != 0); // expect: 1
