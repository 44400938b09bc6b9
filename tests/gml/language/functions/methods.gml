a = {name: "a", who: function() { return name; }};
b = {name: "b", who: a.who};
show_debug_message(b.who()); // expect: a
show_debug_message(method(b, a.who)()); // expect: b
b.free = method(undefined, a.who);
show_debug_message(b.free()); // expect: b
function name_of_self() { return name; }
b.script = name_of_self;
show_debug_message(b.script()); // expect: b
with (a) show_debug_message(name_of_self()); // expect: a
show_debug_message(method_get_self(a.who) == a); // expect: 1
show_debug_message([typeof(a.who), is_callable(name_of_self)]); // expect: [ "method",1 ]
show_debug_message(array_map([-1, 2], function(n) { return n * 2; })); // expect: [ -2,4 ]
