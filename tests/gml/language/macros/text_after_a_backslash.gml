#macro SHIFT_BOTH left += 1;\n and whatever else
                  right += 2;
var left = 0, right = 0;
show_debug_message(right); // expect: 0
SHIFT_BOTH
show_debug_message(left + right); // expect: 3
