var n = 0, a = undefined;
show_debug_message(a ?? 4); // expect: 4
show_debug_message(0 ?? 4); // expect: 0
show_debug_message(pointer_null ?? "none"); // expect: none
show_debug_message(a ?? undefined ?? 9); // expect: 9
b = 1 ?? n++;
a ??= 5;
a ??= n++;
show_debug_message([a, n]); // expect: [ 5,0 ]
s = {};
s[$ "k"] ??= 2;
s[$ "k"] ??= 3;
show_debug_message(s.k); // expect: 2
