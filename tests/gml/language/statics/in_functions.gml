function ticket() { static last = 10; return ++last; }
ticket();
show_debug_message(ticket()); // expect: 12
ticket.last = 50;
show_debug_message(ticket() + static_get(ticket).last); // expect: 102
function hoisted() { var seen = late; if (false) { static late = 3, later = late + 1; } return seen + later; }
show_debug_message(hoisted()); // expect: 7
function stored() { static list = []; list[array_length(list)] = 1; with ({}) return array_length(list); }
stored();
show_debug_message(stored()); // expect: 2
function uncalled() { static v = 1; }
a = uncalled.v; // expect error: read before it is set
