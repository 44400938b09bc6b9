var n = 3, turns = 0;
repeat (n) { n++; turns++; }
show_debug_message(turns); // expect: 3
repeat (0) turns++;
repeat (-2) turns++;
repeat (2) turns++;
show_debug_message(turns); // expect: 5
repeat (3) repeat (4) { if (turns mod 2) { turns++; continue; } turns++; break; }
show_debug_message(turns); // expect: 11
