a = 10;
a += 5; a -= 3; a *= 2; a /= 4;
show_debug_message(a); // expect: 6
a %= 4;
show_debug_message(a); // expect: 2
a |= 13; a &= 7; a ^= 2;
show_debug_message(a); // expect: 5
a /= 0;
show_debug_message(a); // expect: inf
s = "ab"; s += "c";
show_debug_message(s); // expect: abc
var n = -7; n %= 4;
show_debug_message(n); // expect: -3
