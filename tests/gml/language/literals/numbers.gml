show_debug_message(.5 + 5.); // expect: 5.50
show_debug_message(1_000_000); // expect: 1000000
show_debug_message(007 + 010); // expect: 17
show_debug_message($fF + 0x10); // expect: 271
show_debug_message(0b1010_0001); // expect: 161
show_debug_message(#010203); // expect: 197121
show_debug_message([#ff0000, $0A]); // expect: [ 255,10 ]
show_debug_message(9007199254740993); // expect: 9007199254740993
