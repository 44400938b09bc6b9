var n = 2, s = {k: [5]};
show_debug_message($"{n} + {n * 1.25}"); // expect: 2 + 2.50
show_debug_message($"<{$"[{s.k[0]}]"}>"); // expect: <[5]>
show_debug_message($"{ {a: 7}.a }"); // expect: 7
show_debug_message($"\{n\}{"}"}"); // expect: {n}}
show_debug_message($"{n > 1 ? "many" : "one"}"); // expect: many
show_debug_message($"" + "end"); // expect: end
