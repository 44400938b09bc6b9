function first() { global.calls++; return 0; }
global.calls = 0;
a = [10]; s = [{v: 1}];
a[first()] += 5;
a[first()]++;
s[first()].v *= 3;
show_debug_message([a[0], s[0].v, global.calls]); // expect: [ 16,3,3 ]
var i = 0, b = [];
b[i++] = "x";
b[i++] = "y";
show_debug_message(b); // expect: [ "x","y" ]
