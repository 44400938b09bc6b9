v = "outer";
function shadow() { v = "early"; var before = v; var v = "local"; return before + v + self.v; }
show_debug_message(shadow()); // expect: earlylocalouter
function carried() { var sum = 0; for (var i = 0; i < 3; i++) { if (i > 0) sum += last; var last = i + 1; } return sum; }
show_debug_message(carried()); // expect: 3
function above() { var n = carried(); var carried = function() { return 10; }; return n + carried(); }
show_debug_message(above()); // expect: 13
if (true) { var inner = 1; }
var inner;
show_debug_message(inner); // expect: 1
function no_closure() { var hidden = 1; return function() { return hidden; }; } // expect error: 'hidden' is read before it is set
no_closure()();
