var seen = "";
for (var i = 0; i < 9; i++) { if (i == 1) continue; if (i == 4) break; seen += string(i); }
show_debug_message(seen + string(i)); // expect: 0234
for (var a = 0, b = 9; a < b; { a++; b -= 2; }) {}
show_debug_message([a, b]); // expect: [ 3,3 ]
for (;;) { if (++i > 6) break; }
show_debug_message(i); // expect: 7
for (i = 0; i < 2; i += 1;) {}
show_debug_message(i); // expect: 2
var last = 3, turns = 0;
for (i = 0; i < last; i++) { last = 5; i += 0.5; turns++; }
show_debug_message(turns); // expect: 4
