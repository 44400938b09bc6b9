var a = [1], yes = true;
b = a * yes; // expect error: array
