event_inherited();
pace = 1;
purse = 0;
near = 0;
bag = [new Elixir(2), new Item(1)];
label = bag[0].describe();
last_serial = bag[1].serial;
alarm[0] = 10;
