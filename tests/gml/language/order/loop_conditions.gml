var n = 0, seen = "";
while (n++ < 3) { if (n == 2) continue; seen += string(n); }
show_debug_message(seen); // expect: 13
do { continue; } until (--n <= 0);
show_debug_message(n); // expect: 0
if (n++ > 5) {} else if (n++ > 5) {} else if (n == 2) seen = "third";
show_debug_message(seen); // expect: third
