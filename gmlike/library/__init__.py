"""GML's built-in functions, variables and constants: one module a family, found and listed by `registry`."""
