t += 1;
var r = random(1);
probe(lengthdir_x(3, t), dsin(t), tan(t), arcsin(r), arccos(r), arctan(t), arctan2(r, t));
probe(exp(r), ln(r), log2(r), log10(r), power(t, r), db_to_lin(r), lin_to_db(r));
hspeed = r;
vspeed = 1;
probe(direction, speed);
