"""The GML compiler. Source goes to tokens, a syntax tree, a resolved tree, and finally Python functions."""
