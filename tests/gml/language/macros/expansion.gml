show_debug_message(SUM * 2); // expect: 5
#macro SUM 1 + 2
#macro TWICE (SUM) * 2 // not part of it
#macro NEXT global.n++
#macro LONG 1 + \
    10
#macro DOUBLED 2 + \\
    3
#macro forever while (true)
#macro NOTHING
show_debug_message(TWICE + LONG NOTHING); // expect: 17
global.n = 0;
forever { if (NEXT == 2) break; }
show_debug_message(global.n); // expect: 3
show_debug_message("SUM"); // expect: SUM
show_debug_message(DOUBLED); // expect: 5
