show_debug_message("before"); // expect: before
try { physics_world_create(1); } catch (e) { show_debug_message("swallowed"); } // expect error: physics_world_create
