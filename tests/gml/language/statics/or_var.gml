// A macro may choose between a static and a var.
#macro KEPT true
#macro FRESH false
function kept() { if (KEPT) { static n = 0; } else { var n = 0; } return ++n; }
function fresh() { if (FRESH) { static n = 0; } else { var n = 0; } return ++n; }
kept(); fresh();
show_debug_message([kept(), fresh()]); // expect: [ 2,1 ]
