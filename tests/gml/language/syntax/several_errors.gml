a = (1 + ; // expect error: expected a value
b = 2;
whlie b { } // expect error: Did you mean 'while'?
c = "open // expect error: not closed
d == 4; // expect error: use '=' to assign
e = 5 – 2; // expect error: minus sign
