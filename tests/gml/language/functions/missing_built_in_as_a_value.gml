var table = { gravity: method(undefined, physics_world_gravity), save: cloud_file_save };
show_debug_message(is_callable(table.gravity)); // expect: 1
show_debug_message(script_get_name(table.gravity)); // expect: physics_world_gravity
show_debug_message(table.save("a", "b")); // expect: 0
show_debug_message([script_get_name(0), script_exists(0)]); // expect: [ "<undefined>",0 ]
table.gravity(0, 1); // expect error: does not have the built-in function physics_world_gravity
