a := 3
if a <> 4 then begin b = 1 end else begin b = 2 end
show_debug_message(b); // expect: 1
show_debug_message((a = 3) and not (a = 4)); // expect: 1
show_debug_message((a = 3) xor (a = 3)); // expect: 0
show_debug_message(false or a = 3); // expect: 1
c = a = 3
show_debug_message(c); // expect: 1
show_debug_message(7 mod 4); // expect: 3
