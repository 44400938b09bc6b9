v = "outer";
function shadow() { var before = v; var v = "local"; return before + v + self.v; }
show_debug_message(shadow()); // expect: outerlocalouter
if (true) { var inner = 1; }
var inner;
show_debug_message(inner); // expect: 1
function no_closure() { var hidden = 1; return function() { return hidden; }; } // expect error: 'hidden' is read before it is set
no_closure()();
