var plain = { a: 1 }, fallback = {}.toString;
show_debug_message(plain.toString()); // expect: { a : 1 }
show_debug_message(plain.toString == fallback); // expect: 1
show_debug_message(struct_get_names(plain)); // expect: [ "a" ]
plain.toString = fallback;
show_debug_message(plain); // expect: { a : 1 }
