function bump() { global.v = 100; return 1; }
global.v = 1;
global.v += bump();
show_debug_message(global.v); // expect: 2
var n = 1;
n += n++;
show_debug_message(n); // expect: 2
n = n++;
show_debug_message(n); // expect: 2
