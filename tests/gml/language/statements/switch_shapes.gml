function pick(value) {
    switch (value) { default: return "other"; case -1: return "minus"; case ord("A"): case 66: { return "letter"; } }
}
show_debug_message(pick(-1) + pick(65) + pick(66) + pick(0)); // expect: minusletterletterother
var n = 0;
switch (n++) {}
switch (n++) { default: }
switch (n++) { case 2: n = 7; break; n = 8; case 7: n = 9; break; }
show_debug_message(n); // expect: 7
switch (n) { case 7: switch (n) { case 7: break; } repeat (2) break; n = 1; break; default: n = 2; }
show_debug_message(n); // expect: 1
switch (n) { case 0: break; case 1: default: n = 3; break; case 2: n = 4; }
show_debug_message(n); // expect: 3
