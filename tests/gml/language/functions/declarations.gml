show_debug_message(later(2)); // expect: 4
function later(n) { return n * 2; }
function factorial(n) { return n < 2 ? 1 : n * factorial(n - 1); }
show_debug_message(factorial(10)); // expect: 3628800
held = later;
show_debug_message(held(3) + script_execute(later, 4) + global.later(5)); // expect: 24
show_debug_message([later][0](1) + (function(n) { return n; })(5)); // expect: 7
function adder() { return function(a, b) { return a + b; }; }
show_debug_message(adder()(1, 2)); // expect: 3
function depth_of(n) { return n == 0 ? 0 : 1 + depth_of(n - 1); }
show_debug_message(depth_of(2000)); // expect: 2000
