function tidy() { try { throw 1; } catch (e) {} }
try { physics_world_create(1); } finally { tidy(); } // expect error: physics_world_create
