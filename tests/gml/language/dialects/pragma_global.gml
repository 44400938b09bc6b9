// options: dialect=2.2
#define never_called
gml_pragma("global", "global.ready = twice(2);");
#define twice
return argument0 * 2;
#define main
show_debug_message(global.ready); // expect: 4
