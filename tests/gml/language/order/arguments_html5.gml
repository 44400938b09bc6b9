// options: target=html5
function join(a, b, c) { return $"{a}{b}{c}"; }
var n = 1;
show_debug_message(join(n++, n++, n++)); // expect: 123
n = 1;
show_debug_message(join(n, ++n, n)); // expect: 122
n = 1;
show_debug_message(string_concat(n++, n++)); // expect: 12
