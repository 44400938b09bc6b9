// options: target=windows
a[2] = 1;
show_debug_message(a); // expect: [ 0,0,1 ]
