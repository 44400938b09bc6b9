show_debug_message(12 & 10); // expect: 8
show_debug_message(12 | 10); // expect: 14
show_debug_message(12 ^ 10); // expect: 6
show_debug_message(~5); // expect: -6
show_debug_message(5.9 & 7); // expect: 5
show_debug_message(-1 & 255); // expect: 255
show_debug_message(1 << 40 == 1099511627776); // expect: 1
show_debug_message(1 << 62); // expect: 4611686018427387904
show_debug_message(1 << 63); // expect: -9223372036854775808
show_debug_message(-16 >> 2); // expect: -4
show_debug_message((1 << 60 | 1) & 1); // expect: 1
