show_debug_message(Tool.saw); // expect: 1
enum Tool { axe, saw, drill = 10, file, }
enum Flag { none = -1, zero, a = 1 << 3, b = Flag.a | 1, c = Tool.file * 2, d = ord("A"), e = STEP }
#macro STEP 4
show_debug_message([Tool.file, Flag.zero, Flag.b, Flag.c, Flag.d, Flag.e]); // expect: [ 11,0,9,22,65,4 ]
show_debug_message(Tool.saw / 2); // expect: 0.50
switch (10) { case Tool.drill: show_debug_message("drill"); } // expect: drill
