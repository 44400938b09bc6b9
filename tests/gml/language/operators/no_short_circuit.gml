// options: dialect=1.x short_circuit=false
n = 0;
if (false && n++) {}
if (true || n++) {}
show_debug_message(n); // expect: 2
