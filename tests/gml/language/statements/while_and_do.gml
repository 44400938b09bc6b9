var n = 0;
while (n < 0) n = 99;
do n += 2 until n > 0
show_debug_message(n); // expect: 2
do { n++; if (n < 9) continue; n = 99; } until (n >= 5);
show_debug_message(n); // expect: 5
do { break; } until (n++);
show_debug_message(n); // expect: 5
while n < 8 do n++
show_debug_message(n); // expect: 8
