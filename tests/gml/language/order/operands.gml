var n = 1;
show_debug_message(n++ + n++ * 10); // expect: 21
n = 1;
show_debug_message(n + n++); // expect: 2
n = 1;
show_debug_message(++n + n); // expect: 4
function bump() { global.v += 10; return 1; }
global.v = 1;
show_debug_message(global.v + bump()); // expect: 2
show_debug_message(bump() + global.v); // expect: 22
n = 1;
show_debug_message(n + (undefined ?? n++) + n); // expect: 4
