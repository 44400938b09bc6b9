#macro DEMO true
enum Limit { levels = DEMO ? 3 : 30, big = 2 > 1, both = true && false }
show_debug_message([Limit.levels, Limit.big, Limit.both]); // expect: [ 3,1,0 ]
