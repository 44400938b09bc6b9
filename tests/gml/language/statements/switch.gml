function path(value) {
    var seen = "";
    switch (value) {
        case 1: seen += "a";
        case 2: seen += "b"; break;
        default: seen += "d";
        case "three":
        case 4: seen += "c"; if (value == 4) break; seen += "e";
    }
    return seen;
}
show_debug_message([path(1), path(2), path("three"), path(4), path(9)]); // expect: [ "ab","b","ce","c","dce" ]
show_debug_message(path(2.000001) + path(undefined)); // expect: bdce
