a[] = 4; // expect error: expected a value
