function attempt(value) {
    var seen = "";
    try { seen += "t"; if (value) throw "x"; seen += "u"; } catch (e) { seen += e; } finally { seen += "f"; }
    return seen;
}
show_debug_message(attempt(false) + " " + attempt(true)); // expect: tuf txf
try { throw {code: 7}; } catch (e) { show_debug_message(e.code); } // expect: 7
try { throw [1]; } catch (e) {}
show_debug_message(e); // expect: [ 1 ]
try { try { throw 1; } catch (e) { throw e + 1; } finally { show_debug_message("inner"); } } // expect: inner
catch (e) { show_debug_message(e); } // expect: 2
throw "up"; // expect error: up
