function busy(value, arguments, statics) {
    static chosen = 1;
    var each = 2, error = 3, equal = 4, item = [5], turns_left = 6, before = 7, _ = 8, float = 9;
    repeat (1) with ({}) try { throw 1; } catch (e) { switch (each++) { case 2: each += undefined ?? argument_count; } }
    return [value, arguments, statics, chosen, each, error, equal == 4, item[0], turns_left, before, _, float];
}
show_debug_message(busy(1, 2, 3)); // expect: [ 1,2,3,1,6,3,1,5,6,7,8,9 ]
