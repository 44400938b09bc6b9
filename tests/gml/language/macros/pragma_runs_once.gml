function never_called() { gml_pragma("global", "show_debug_message(twice(2));"); } // expect: 4
function twice(n) { return n * 2; }
