if (true) { // expect error: never closed
    a = 1;
