function Old() constructor {
    // Every GameMaker has `sign`, so the calls reach it.
    function sign(n) { return sign(n) * 10; }
    // A game may be older than these two, and gmlike's own `probe` is no part of GameMaker.
    function string_split(text, mark) { return "mine"; }
    array_map = function(list, change) { return "mine too"; };
    probe = function() { return "also mine"; };
    results = [sign(-4), self.sign(-4), string_split("a b", " "), array_map([], sign), probe()];
}
show_debug_message(new Old().results); // expect: [ -1,-10,"mine","mine too","also mine" ]
