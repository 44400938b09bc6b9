function Animal(_name) constructor {
    static born = 0;
    static legs = 4;
    static speak = function() { return name + " " + noise(); };
    static noise = function() { return "hums"; };
    name = _name;
    born++;
}
function Bird(_name) : Animal(_name) constructor {
    static born = 0;
    static noise = function() { return "sings"; };
    born++;
}
cat = new Animal("cat"); owl = new Bird("owl");
show_debug_message(cat.speak() + ", " + owl.speak()); // expect: cat hums, owl sings
show_debug_message([Animal.born, Bird.born, owl.born, owl.legs]); // expect: [ 2,1,1,4 ]
owl.legs = 2;
show_debug_message([owl.legs, cat.legs]); // expect: [ 2,4 ]
show_debug_message(cat.speak == owl.speak); // expect: 1
show_debug_message(static_get(static_get(Bird)) == static_get(Animal)); // expect: 1
show_debug_message(struct_get_names(cat)); // expect: [ "name" ]
show_debug_message(Animal.noise()); // expect: hums
