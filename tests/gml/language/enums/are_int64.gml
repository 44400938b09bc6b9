// options: target=windows
enum Count { two = 2, five = 5 }
show_debug_message(typeof(Count.two)); // expect: int64
show_debug_message(Count.five / Count.two); // expect: 2
