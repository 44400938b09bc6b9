show_debug_message(3); // expect: 3
show_debug_message(-0); // expect: 0
show_debug_message(1 / 3); // expect: 0.33
show_debug_message(2.5); // expect: 2.50
show_debug_message(-2.678); // expect: -2.68
show_debug_message(undefined); // expect: undefined
show_debug_message([1, "a", [2.5]]); // expect: [ 1,"a",[ 2.50 ] ]
show_debug_message({k: "v"}); // expect: { k : "v" }
show_debug_message({toString: function() { return "mine"; }}); // expect: mine
