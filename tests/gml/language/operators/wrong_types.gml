function fails(action) { try { action(); } catch (e) { return true; } return false; }
show_debug_message(fails(function() { return undefined + 1; })); // expect: 1
show_debug_message(fails(function() { return [1] + [2]; })); // expect: 1
show_debug_message(fails(function() { var a = [1]; a += [2]; })); // expect: 1
show_debug_message(fails(function() { var a = [1]; a += 1; })); // expect: 1
show_debug_message(fails(function() { var a = [1]; a += "x"; })); // expect: 1
show_debug_message(fails(function() { var a = [1]; a++; })); // expect: 1
show_debug_message(fails(function() { return {} - 1; })); // expect: 1
show_debug_message(fails(function() { return -"a"; })); // expect: 1
show_debug_message(fails(function() { return "a" - "b"; })); // expect: 1
show_debug_message(fails(function() { return [1] < 2; })); // expect: 1
show_debug_message(fails(function() { return 1 + 1; })); // expect: 0
