"""Variables, structs and functions by name or as values. It all goes by table, so none of it reaches Python."""
