math_set_epsilon(0.1);
show_debug_message(1 == 1.05); // expect: 1
show_debug_message(1 < 1.05); // expect: 0
switch (1.05) { case 1: show_debug_message("near"); break; } // expect: near
