var n = 0;
show_debug_message(n == 0 ? "zero" : "more"); // expect: zero
show_debug_message(0.5 ? 1 : (n ? 2 : 3)); // expect: 3
r = n > 0 ? n++ : n--;
show_debug_message([r, n]); // expect: [ 0,-1 ]
show_debug_message((n < 0 ? abs : sign)(-8)); // expect: 8
show_debug_message(true ?[1]:[2]); // expect: [ 1 ]
show_debug_message(false ?.5:.25); // expect: 0.25
