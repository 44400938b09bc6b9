function change(list) { list[0] = 9; }
a = [1, 2]; b = a;
b[1] = 8;
change(a);
show_debug_message(a); // expect: [ 9,8 ]
function made() { return global.a; }
made()[0] = 3;
show_debug_message(b); // expect: [ 3,8 ]
