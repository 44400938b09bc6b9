try { steam_input_init(true); show_debug_message("steam"); } catch (e) { show_debug_message("no steam"); } // expect: no steam
try { mod_loader_start(); } catch (e) { show_debug_message(string_pos("mod_loader", e.message) > 0); } // expect: 1
try { var made = new Absent(); } catch (e) { show_debug_message("no constructor"); } // expect: no constructor
mod_loader_start(); // expect error: unknown function 'mod_loader_start'
