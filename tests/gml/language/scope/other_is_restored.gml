name = "top";
function others_name() { return other.name; }
function leaves() { with ({name: "x"}) with ({}) return 1; }
function throws() { with ({name: "x"}) with ({}) throw 1; }
with ({name: "middle"}) {
    leaves();
    show_debug_message(others_name()); // expect: top
    try { throws(); } catch (e) { show_debug_message(others_name()); } // expect: top
    with ({}) break;
    show_debug_message(others_name()); // expect: top
}
