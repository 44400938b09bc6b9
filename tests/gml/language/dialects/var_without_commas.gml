// options: dialect=1.x
var a b, c d;
var e f = 1
b = 2; d = 3;
show_debug_message(b + d); // expect: 5
show_debug_message(self.f); // expect: 1
a = self.d; // expect error: read before it is set
