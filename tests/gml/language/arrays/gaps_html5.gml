// options: target=html5
a[2] = 1;
show_debug_message(a); // expect: [ undefined,undefined,1 ]
