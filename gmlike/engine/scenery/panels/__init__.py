"""Flex panels: trees of nodes, their styles, and their layout."""
