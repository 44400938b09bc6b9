// options: copy_on_write=true
function copies(list) { list[0] = 9; return list; }
function changes(list) { list[@ 1] = 8; }
a = [1, 2];
show_debug_message(copies(a)); // expect: [ 9,2 ]
show_debug_message(a); // expect: [ 1,2 ]
changes(a);
show_debug_message(a); // expect: [ 1,8 ]
grid = [[1]];
function deep(rows) { rows[0][0] = 5; }
deep(grid);
show_debug_message(grid); // expect: [ [ 1 ] ]
