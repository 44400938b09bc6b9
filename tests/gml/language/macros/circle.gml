#macro A B
#macro B A
a = A; // expect error: A -> B -> A
