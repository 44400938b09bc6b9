// options: dialect=1.x
a[] = 4;
show_debug_message(a[0]); // expect: 4
