globalvar total, spare;
total = 1;
with ({total: 50}) total += 1;
show_debug_message(global.total); // expect: 2
global.speed = "any";
show_debug_message(global.speed); // expect: any
with (global) made = 3;
show_debug_message(global[$ "made"]); // expect: 3
a = global.totl; // expect error: Did you mean 'total'?
