// options: dialect=1.x
show_debug_message('say "hi"' + "it's"); // expect: say "hi"it's
show_debug_message("c:\new\"); // expect: c:\new\
show_debug_message(string_length("a
b")); // expect: 3
/* A comment may stay open to the end.
