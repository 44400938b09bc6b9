show_debug_message(0.1 + 0.2 == 0.3); // expect: 1
show_debug_message(1 == 1.000001); // expect: 1
show_debug_message(1 == 1.0001); // expect: 0
show_debug_message(1 < 1.000001); // expect: 0
show_debug_message(1.000001 <= 1); // expect: 1
show_debug_message(1.000001 != 1); // expect: 0
show_debug_message(NaN == NaN); // expect: 0
show_debug_message(infinity == infinity); // expect: 1
