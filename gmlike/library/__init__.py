"""GML's built-in functions, variables and constants: one module or package per family, collected by `registry`."""
