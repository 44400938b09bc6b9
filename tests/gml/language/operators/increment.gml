var n = 5;
show_debug_message(n++); // expect: 5
show_debug_message(++n); // expect: 7
show_debug_message(n--); // expect: 7
show_debug_message(--n); // expect: 5
a = [1, 2]; s = {v: 1}; global.g = 1;
a[0]++; ++a[1]; s.v--; global.g++;
show_debug_message([a[0], a[1], s.v, global.g]); // expect: [ 2,3,0,2 ]
show_debug_message(a[1]++ * 2); // expect: 6
show_debug_message(-s.v++ + 1); // expect: 1
if (n == 5) ++n
n
++a[0]
show_debug_message([n, a[0]]); // expect: [ 6,3 ]
