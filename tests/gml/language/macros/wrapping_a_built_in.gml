#macro real_abs abs
#macro abs doubled
function doubled(n) { return real_abs(n) * 2; }
show_debug_message(abs(-4)); // expect: 8
