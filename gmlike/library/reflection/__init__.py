"""Variables, structs and functions by name or as values. Look-ups use tables, so GML cannot reach into Python."""
