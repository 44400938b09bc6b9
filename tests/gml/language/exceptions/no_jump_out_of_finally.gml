repeat (1) try {} finally { break; } // expect error: cannot leave a 'finally'
function f() { try {} finally { return 1; } } // expect error: cannot leave a 'finally'
