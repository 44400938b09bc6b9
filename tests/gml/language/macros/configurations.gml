#macro LEVEL 1
#macro Demo:LEVEL 2
show_debug_message(LEVEL); // expect: 1
