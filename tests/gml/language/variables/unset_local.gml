function never() { var input; return input; }
function sometimes(set) { if (set) var input = 1; return input; }
try { never(); } catch (e) { show_debug_message(e.message); } // expect: the local variable 'input' is read before it is set
try { sometimes(false); } catch (e) { show_debug_message("caught"); } // expect: caught
var class;
a = class; // expect error: 'class' is read before it is set
