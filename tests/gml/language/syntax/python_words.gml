in = 1; class = 2; world = 3; __dict__ = 4; None = 5; lambda = 6; gml_in = 7; on_step = 8; __class__ = 9;
show_debug_message([in, class, world, __dict__, None, lambda, gml_in, on_step, __class__]); // expect: [ 1,2,3,4,5,6,7,8,9 ]
function def(is, world, __name__, list) { var True = is + world, __debug__ = __name__ * list; return True + __debug__; }
show_debug_message(def(1, 2, 3, 4)); // expect: 15
s = {import: 1, __init__: 2, world: 3, __statics__: 4};
show_debug_message(s.import + s.__init__ + s[$ "world"] + struct_get(s, "__statics__")); // expect: 10
show_debug_message(struct_get_names({__dict__: 1})); // expect: [ "__dict__" ]
