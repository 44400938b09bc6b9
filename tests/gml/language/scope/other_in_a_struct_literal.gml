name = "top";
with ({name: "middle"}) {
    var s = {maker: other, copied: other.name};
    show_debug_message(s.maker.name); // expect: middle
    show_debug_message(s.copied); // expect: top
}
