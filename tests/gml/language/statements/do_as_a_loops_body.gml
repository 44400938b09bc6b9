var n = 0;
while (n < 5) do { n++; } until (n mod 4 == 0);
show_debug_message(n); // expect: 8
