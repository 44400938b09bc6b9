show_debug_message(2 + 3 * 4); // expect: 14
show_debug_message(20 - 5 - 3); // expect: 12
show_debug_message(48 / 4 / 2); // expect: 6
show_debug_message(17 div 5 * 2); // expect: 6
show_debug_message(2 * 17 mod 5); // expect: 4
show_debug_message(1 << 2 + 1); // expect: 8
show_debug_message(1 | 1 << 2); // expect: 5
show_debug_message(-2 * -3); // expect: 6
show_debug_message(!0 + 1); // expect: 2
show_debug_message(~1 & 7); // expect: 6
// Unlike in C, bitwise operators bind tighter than comparisons, and share a level.
show_debug_message(6 & 2 == 2); // expect: 1
show_debug_message(4 | 1 & 1); // expect: 1
show_debug_message(1 < 2 == 1); // expect: 1
show_debug_message(3 > 2 > 1); // expect: 0
show_debug_message(true || true && false); // expect: 1
show_debug_message(false && true ^^ true); // expect: 0
show_debug_message(true || true ^^ true); // expect: 1
show_debug_message(1 == 2 || 2 == 2); // expect: 1
show_debug_message(0 ?? 1 || 1); // expect: 0
show_debug_message(false || true ? 5 : 6); // expect: 5
show_debug_message(not 1 == 2); // expect: 0
