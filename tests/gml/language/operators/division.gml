show_debug_message(7 / 2); // expect: 3.50
show_debug_message(7 div 2); // expect: 3
show_debug_message(-7 div 2); // expect: -3
show_debug_message(7 div -2); // expect: -3
show_debug_message(7.9 div 2.9); // expect: 3
show_debug_message(-7 mod 3); // expect: -1
show_debug_message(7 % -3); // expect: 1
show_debug_message(5.5 mod 2); // expect: 1.50
var zero = 0;
show_debug_message(1 / zero); // expect: inf
show_debug_message(-1 / zero); // expect: -inf
show_debug_message(zero / zero); // expect: NaN
try { a = 1 div zero; } catch (e) { show_debug_message("caught"); } // expect: caught
a = 1 mod zero; // expect error: zero
