// options: gamemaker=2024.8
function Part(n) constructor { size = n; }
function Whole() constructor { Part(3); }
var made = new Whole();
show_debug_message([instanceof(made), made.size]); // expect: [ "Whole",3 ]
