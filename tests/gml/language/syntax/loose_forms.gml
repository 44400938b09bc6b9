var a = 1,
var b = 2,
show_debug_message(a + b); // expect: 3
function Parent() constructor { c = 4; }
function Child() : Parent constructor {}
show_debug_message(new Child().c); // expect: 4
var range = { begin: 1, end: 5,
    mod: 2 };
show_debug_message(a > 0 ? range.end + range.mod : {}); // expect: 7
