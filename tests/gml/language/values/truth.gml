function truth(value) { if (value) return "yes"; return "no"; }
show_debug_message(truth(0.5) + truth(0.51) + truth(-1)); // expect: noyesno
show_debug_message(truth(noone) + truth(undefined) + truth(pointer_null)); // expect: nonono
show_debug_message(!0.3); // expect: 1
show_debug_message(true + true); // expect: 2
show_debug_message(typeof(1 < 2)); // expect: bool
