list = ds_list_create(); map = ds_map_create(); grid = ds_grid_create(2, 2); s = {};
list[| 0] = 1; map[? "k"] = 2; grid[# 1, 0] = 3; s[$ "k"] = 4;
list[| 0]++; map[? "k"] *= 5; grid[# 1, 0] -= 1; ++s[$"k"];
show_debug_message([list[|0], map[?"k"], grid[#1, 0], s.k]); // expect: [ 2,10,2,5 ]
show_debug_message([list[| 5], map[? "absent"]]); // expect: [ undefined,undefined ]
show_debug_message(map[? "k"]--); // expect: 10
