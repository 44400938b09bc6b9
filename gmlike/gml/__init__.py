"""The compiler: source, tokens, tree, resolved tree, Python."""
