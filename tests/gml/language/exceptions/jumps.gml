var seen = "";
for (var i = 0; i < 4; i++) {
    try { if (i == 1) continue; if (i == 2) throw 0; if (i == 3) break; seen += "t"; }
    catch (e) { continue; }
    finally { seen += string(i); }
    seen += "-";
}
show_debug_message(seen); // expect: t0-123
function leaves() { var n = 1; try { return n; } finally { n = 2; show_debug_message("finally"); } } // expect: finally
show_debug_message(leaves()); // expect: 1
do { try { continue; } finally { i++; } } until (i >= 5);
show_debug_message(i); // expect: 5
