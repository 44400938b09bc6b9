"""Random GML: programs that follow the grammar, and text that only looks like GML."""

NAMES = ("a", "b", "c", "n", "s", "x", "global.g", "self.a", "other.b", "s.k", "argument0", "alarm[0]", "score")
ATOMS = (
    "0", "1", "2", "-1", "0.5", "1e308", "$ffffffff", "true", "undefined", "noone", "all", "self", "other", "global",
    "id", "NaN", "infinity", '""', '"3"', '"ab"', "[]", "{}", "f", "Made", "abs", "E.one", "pointer_null", "room",
    "argument_count", "argument[1]", "int64(5)", "ds_list_create()", "alarm",
)  # fmt: skip
OPERATORS = "+ - * / % div & | ^ << >> == != < <= > >= && || ^^ ?? + - *"
OPENING = """
enum E { zero, one }
function f(a, b = 2) { return a; }
function Made(k) constructor { self.k = k; static get = function() { return k; }; }
a = 1; b = [1, 2]; c = "t"; n = 3; s = new Made(1); global.g = 0;
"""


class Programs:
    def __init__(self, chance):
        self.chance = chance

    def fill(self, shapes, depth):
        """One of the shapes, with an expression for each E, a variable for each V and a statement for each S."""
        parts = {"E": self.expression, "V": self.variable, "S": self.statement}
        parts["OP"] = lambda _: self.chance.choice(OPERATORS.split())
        return " ".join(parts[w](depth - 1) if w in parts else w for w in self.chance.choice(shapes).split())

    def variable(self, depth):
        if depth <= 0 or self.chance.random() < 0.6:
            return self.chance.choice(NAMES)
        shapes = ("V [ E ]", "V [ 0 ]", "V [@ 1 ]", "V [ 0 , E ]", "V [| E ]", "V [$ E ]", "V .k", "V .x", "f( E ) .k")
        return self.fill(shapes, depth)

    def expression(self, depth):
        if depth <= 0 or self.chance.random() < 0.25:
            return self.chance.choice(self.chance.choice((ATOMS, NAMES)))
        shapes = (
            "( E OP E )", "( E OP E )", "( E OP E )", "V", "(- E )", "(! E )", "(~ E )", "( V ++)", "(-- V )",
            "( E ? E : E )", "[ E , E ]", "{k: E , m: self}", "f( E , E )", "(0 ? f : V )( E )", "new Made( E )",
            "string( E )", "max( E , E )", '$"{ E }"', "function(a) { S }",
            "(function(a, b = E ) { static n = E ; S })( E )",
        )  # fmt: skip
        return self.fill(shapes, depth)

    def statement(self, depth):
        shapes = ("V = E ;", "V += E ;", "V *= E ;", "V /= E ;", "V ??= E ;", "V ++;", "var b = E ;", "var c;")
        if depth > 0 and self.chance.random() < 0.6:
            shapes = (
                "if ( E ) { S } else { S }", "repeat (2) { S S }", "for (var i = 0; i < 2; i++) { S S }",
                "do { S } until ( E );", "while ( E ) { S break; }", "with ( E ) { S S }", "{ S S }", "throw E ;",
                "switch ( E ) { case 1: S case E : S break; default: S }", "switch ( E ) { case 1: S break; }",
                "try { S } catch (a) { S }", "try { S } finally { n = E ; }", "break;", "continue;", "return E ;",
                "delete V ;",
            )  # fmt: skip
        return self.fill(shapes, depth)

    def program(self, statements=8):
        """Each statement is tried by itself, so that one GML error does not hide the rest."""
        tries = [f"try {{ repeat (1) {{ {self.statement(3)} }} }} catch (e) {{}}" for _ in range(statements)]
        return OPENING + "\n".join(tries)


SCRAPS = (
    *"(){}[];,.:?\"'\\\n#$@=!~é\0\ud800", "/*", "*/", "//", '$"', '@"', "[|", "[#", "++", "0x", "1e", "#macro M ", "M",
    "#define d\n", "nameof(", "gml_pragma(", "function ", "constructor ", "new ", "static ", "enum ", "case ", "else ",
    "do ", "until ", "var ", "globalvar ", "begin ", "end ", "try ", "catch ", "for ", "9" * 5000,
)  # fmt: skip


def mangled(text, chance):
    """The text with a few pieces dropped, repeated or replaced."""
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 1, 3, 20, 500))
        text = text[:start] + chance.choice(("", text[start:end] * 2, *chance.sample(SCRAPS, 4))) + text[end:]
    return text
