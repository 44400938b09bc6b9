#macro START "global.a = 1;"
gml_pragma("global", START); // expect error: written out
gml_pragma("global", "a" + "= 1"); // expect error: written out
