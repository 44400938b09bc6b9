;;a = 1;;
if (a == 2) { a = 3; }; else { a = 4; };
if (a == 0); a += 1;
show_debug_message(a); // expect: 5
