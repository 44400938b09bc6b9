a[0] = 1; a[1] = 2;
show_debug_message(a); // expect: [ 1,2 ]
var b;
b[0][0][0] = 7;
show_debug_message(b); // expect: [ [ [ 7 ] ] ]
c = 5; c[0] = "now";
show_debug_message(c); // expect: [ "now" ]
a[9] = 0;
show_debug_message(array_length(a)); // expect: 10
show_debug_message(a[1.9]); // expect: 2
s = {}; s.list[0] = 3; global.list[0] = 4;
show_debug_message(s.list[0] + global.list[0]); // expect: 7
d = a[10]; // expect error: out of range
