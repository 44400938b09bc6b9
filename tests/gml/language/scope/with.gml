a = {name: "a"}; b = {name: "b"}; name = "top";
with (a) {
    show_debug_message(name + other.name); // expect: atop
    with (other.b) {
        show_debug_message(name + other.name); // expect: ba
        with (other) show_debug_message(name + other.name); // expect: ab
    }
    show_debug_message(name + other.name); // expect: atop
}
with (noone) show_debug_message("never");
var local = 1;
with (a) { local++; self.local = 9; if (true) continue; local = 0; }
show_debug_message([local, a.local]); // expect: [ 2,9 ]
