function sum() { var total = 0; for (var i = 0; i < argument_count; i++) total += argument[i]; return total; }
show_debug_message(sum() + sum(1, 2, 3)); // expect: 6
function numbered() { argument0 += 1; return argument0 * argument2; }
show_debug_message(numbered(1, 0, 5)); // expect: 10
function aliased(a, b) { argument[0] = 9; b = 8; return [a, argument1, argument[5], argument_count]; }
show_debug_message(aliased(1, 2, 3)); // expect: [ 9,8,undefined,3 ]
function named(a) { argument0 = 4; return a; }
show_debug_message(named(1)); // expect: 4
function inside() { with ({}) return argument[0]; }
show_debug_message(inside(6)); // expect: 6
