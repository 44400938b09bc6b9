// options: legacy_other=true
name = "top";
s = {name: "s", who: function() { return other.name; }};
var held = s.who;
with ({name: "middle"}) show_debug_message(held()); // expect: top
