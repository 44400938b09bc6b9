"""Layers, and the elements that lie on them."""
