function early(stop) { if (stop) exit; return 1; }
function bare() { return; }
function nested() { repeat (3) with ({}) switch (1) { case 1: return "deep"; } }
show_debug_message([early(true), early(false), bare(), nested()]); // expect: [ undefined,1,undefined,"deep" ]
exit;
show_debug_message("never");
