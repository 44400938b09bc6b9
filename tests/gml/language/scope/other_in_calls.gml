name = "top";
function others_name() { return other.name; }
function Child() constructor { name = "child"; maker = other.name; }
s = {name: "s", who: function() { return other.name; }};
var held = s.who;
show_debug_message(held()); // expect: top
show_debug_message(s.who()); // expect: s
with (s) show_debug_message(others_name()); // expect: top
with (s) show_debug_message(new Child().maker); // expect: s
var bound = method(s, Child);
show_debug_message(new bound().maker); // expect: s
