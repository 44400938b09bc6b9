function three(a, b = a + 1, c = global.n++) { return [a, b, c]; }
global.n = 7;
show_debug_message(three(1)); // expect: [ 1,2,7 ]
show_debug_message(three(1, , 0)); // expect: [ 1,2,0 ]
show_debug_message(three(1, undefined)); // expect: [ 1,2,8 ]
show_debug_message(three(1, 0, 0, "spare")); // expect: [ 1,0,0 ]
function fresh(list = []) { array_push(list, 1); return list; }
fresh();
show_debug_message(fresh()); // expect: [ 1 ]
function missing(a) { return a; }
show_debug_message(missing()); // expect: undefined
