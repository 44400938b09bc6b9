static a = 1; // expect error: inside a function
