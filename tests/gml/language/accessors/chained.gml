list = ds_list_create(); map = ds_map_create(); grid = ds_grid_create(1, 1);
a = [list]; list[| 0] = map; map[? "g"] = grid; grid[# 0, 0] = {k: [1, 2]};
a[0][| 0][? "g"][# 0, 0][$ "k"][1] += 40;
a[0][| 0][? "g"][# 0, 0].k[2] = function() { return "called"; };
show_debug_message(grid[# 0, 0].k[1]); // expect: 42
show_debug_message(map[? "g"][# 0, 0].k[2]()); // expect: called
