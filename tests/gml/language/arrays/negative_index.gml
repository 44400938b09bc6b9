a = [1, 2];
try { a[-1] = 0; } catch (e) { show_debug_message(a); } // expect: [ 1,2 ]
b = a[-1]; // expect error: negative
