// options: dialect=2.2
throw = 1; new = 2; function = 3; static = 4; try = 5; catch = 6; delete = 7; constructor = 8; finally[0] = 9
throw += new
show_debug_message([throw, function, static, try, catch, delete, constructor, finally[0]]); // expect: [ 3,3,4,5,6,7,8,9 ]
