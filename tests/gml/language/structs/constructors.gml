function Point(_x, _y = 0) constructor {
    x = _x; y = _y;
    function sum() { return x + y; }
    static plus = function(p) { return new Point(x + p.x, y + p.y); };
}
function Tagged(_x, tag) : Point(_x * 2, 1) constructor { self.tag = tag; }
p = new Tagged(2, "t");
show_debug_message([p.x, p.sum(), p.tag]); // expect: [ 4,5,"t" ]
show_debug_message(new Point(1).plus(p).plus(p).sum()); // expect: 11
show_debug_message([instanceof(p), is_instanceof(p, Point), is_instanceof(new Point(0), Tagged)]); // expect: [ "Tagged",1,0 ]
kinds = {make: Point, anonymous: function(v) constructor { self.v = v; }};
show_debug_message((new kinds.make(7)).x + (new kinds.anonymous(1)).v); // expect: 8
function plain() {}
a = new plain(); // expect error: needs a constructor
