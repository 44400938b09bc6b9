a[0, 0] = 1; a[1, 0] = 2; a[1, 1] = 3;
a[1, 1] += a[0][0];
show_debug_message(a); // expect: [ [ 1 ],[ 2,4 ] ]
