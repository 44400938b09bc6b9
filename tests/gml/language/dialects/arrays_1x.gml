// options: dialect=1.x
#define copies
var list = argument0;
list[0] = 9;
return list;
#define changes
var list = argument0;
list[@ 0] = 8;
#define main
a[0] = 1;
b = copies(a);
show_debug_message(string(a[0]) + string(b[0])); // expect: 19
changes(a);
c = a; c[0] = 7;
show_debug_message(a[0]); // expect: 8
g[0, 1] = 5; g[2, 3] = 6;
show_debug_message(g[1] + g[2, 3]); // expect: 11
show_debug_message(string(array_height_2d(g)) + string(array_length_2d(g, 2))); // expect: 34
