// options: copy_on_write=true
function raised(list) { list[0] += 1; return list; }
first = raised([0]);
second = raised(first);
show_debug_message([first[0], second[0]]); // expect: [ 1,2 ]
