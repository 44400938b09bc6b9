function says(word, result) { show_debug_message(word); return result; }
if (says("a", false) && says("b", true)) {} // expect: a
if (says("c", true) || says("d", true)) {} // expect: c
if (says("e", true) ^^ says("f", true)) {} // expect: e
// expect: f
var n = 0;
if (false && n++) {}
if (true || n++) {}
if (true && n++ == 0) n += 10;
show_debug_message(n); // expect: 11
show_debug_message(5 && 7); // expect: 1
show_debug_message(0.5 || 0.4); // expect: 0
