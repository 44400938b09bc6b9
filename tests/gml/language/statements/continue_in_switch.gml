var seen = "";
for (var i = 0; i < 4; i++) {
    switch (i) { case 0: seen += "a"; case 1: continue; case 2: switch (i) { case 2: seen += "b"; default: continue; } }
    seen += string(i);
}
show_debug_message(seen); // expect: ab3
do { switch (i) { case 4: i = 9; continue; } i = 99; } until (i > 4);
show_debug_message(i); // expect: 9
