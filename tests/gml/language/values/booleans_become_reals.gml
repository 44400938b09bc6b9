var n = true + true;
repeat (11) n *= n;
show_debug_message(n); // expect: inf
