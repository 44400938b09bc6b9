enum Tool { axe, axe } // expect error: two members
enum Size { big = width } // expect error: constant whole number
a = Tool.ax; // expect error: Did you mean 'axe'?
