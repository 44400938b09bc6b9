var holder = {};
holder[$ "part" + string(1)] = function(n) { return n * 2; };
function run_first() { return part1(3); }
function run_second() { return part2(3); } // expect error: unknown function 'part2'
show_debug_message(method(holder, run_first)()); // expect: 6
method(holder, run_second)();
