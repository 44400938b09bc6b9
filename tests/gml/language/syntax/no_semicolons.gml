a = 1 b = 2
if a < b c = 3 else c = 4
if (a) + 1 = b && (c = 3) d = 5
while a < 3 a += 1
repeat 2 b *= 2
var e = 1, f = e + 1 g = f
show_debug_message([a, b, c, d, g]); // expect: [ 3,8,3,5,2 ]
