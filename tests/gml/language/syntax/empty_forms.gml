var;
var var a = 1;
try { a += 1; }
switch (a) { ; case 2: a += 1; }
var twice = function(self, n) { return n * 2; };
show_debug_message(twice(0, a)); // expect: 6
try { throw "out"; } // expect error: out
