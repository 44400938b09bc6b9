// options: target=windows
function join(a, b, c) { return $"{a}{b}{c}"; }
function Pair(a, b) constructor { text = $"{a}{b}"; }
function next() { return global.count++; }
var n = 1, held = join;
show_debug_message(join(n++, n++, n++)); // expect: 321
n = 1;
show_debug_message(join(n, ++n, n)); // expect: 221
n = 1;
show_debug_message(string_concat(n++, n++)); // expect: 21
global.count = 1;
show_debug_message(held(next(), next(), global.count)); // expect: 211
show_debug_message(new Pair(next(), next()).text); // expect: 43
queue = ds_queue_create();
ds_queue_enqueue(queue, "a", "b");
show_debug_message(join(ds_queue_dequeue(queue), ds_queue_dequeue(queue), "")); // expect: ba
