// options: dialect=1.x
#define add
return argument0 + argument1
#define count
return argument_count
#define silent
made = argument[0]
#define factorial
if argument0 < 2 return 1
return argument0 * factorial(argument0 - 1)
#define main
show_debug_message(add(1, 2) + count(0, 0, 0)); // expect: 6
show_debug_message(silent(4)); // expect: 0
show_debug_message(made); // expect: 4
show_debug_message(script_execute(factorial, 5)); // expect: 120
