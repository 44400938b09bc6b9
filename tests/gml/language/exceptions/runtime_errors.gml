function reads() { return nothing_here; }
try { reads(); } catch (e) {
    show_debug_message(string_pos("nothing_here", e.message) > 0); // expect: 1
    show_debug_message(is_string(e.longMessage) && is_string(e.script) && is_array(e.stacktrace)); // expect: 1
}
try { a = [1][1]; } catch (e) { show_debug_message("range"); } // expect: range
try { a = 5; a(); } catch (e) { show_debug_message("call"); } // expect: call
try { a = undefined; a.b = 1; } catch (e) { show_debug_message("dot"); } // expect: dot
