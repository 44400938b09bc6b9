try {
    try { physics_world_create(1); } // expect error: physics_world_create
    finally { throw "over it"; }
} catch (e) { show_debug_message("swallowed"); }
