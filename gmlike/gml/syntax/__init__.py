"""From GML text to a tree."""
