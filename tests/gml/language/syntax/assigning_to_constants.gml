enum Size { small }
true = 1; // expect error: constant
Size.small = 2; // expect error: constant
pi += 1; // expect error: constant
