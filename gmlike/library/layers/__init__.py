"""Layers and their elements."""
