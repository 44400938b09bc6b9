name = "top";
s = {name: "s", me: self, copied: self.name};
show_debug_message(s.me.name + s.copied); // expect: stop
