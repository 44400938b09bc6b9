if (false) if (true) a = 1; else a = 2;
show_debug_message(variable_global_exists("a")); // expect: 0
function grade(n) { if (n > 8) return "a"; else if (n > 4) return "b"; else return "c"; }
show_debug_message(grade(9) + grade(5) + grade(1)); // expect: abc
