a = clamp(1, 2); // expect error: takes 3 arguments, not 2
