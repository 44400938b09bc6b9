#macro say for (;; { show_debug_message(said); break; }) var said =
say 1 + 2; // expect: 3
if (false) say 4; else say 5; // expect: 5
var seen = "";
for (var i = 0; i < 9; { if (i == 3) break; i++; }) { if (i == 1) continue; seen += string(i); }
show_debug_message(seen); // expect: 023
