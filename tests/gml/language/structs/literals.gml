var size = 3;
width = 4;
s = {width: 10, twice: width * 2, size, "two words": 1, inner: {list: [{v: 5}]},};
show_debug_message([s.twice, s.size, s[$ "two words"], s.inner.list[0].v]); // expect: [ 8,3,1,5 ]
alias = s;
alias.added = 6;
show_debug_message(s.added); // expect: 6
show_debug_message(s[$ "absent"]); // expect: undefined
t = {x: "any", id: 2, speed: []};
show_debug_message([t.x, t.id]); // expect: [ "any",2 ]
a = s.widht; // expect error: Did you mean 'width'?
